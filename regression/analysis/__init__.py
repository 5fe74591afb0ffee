"""A model on a user's table: its concerns, new rows, the samples, the lessons, and what to draw."""
