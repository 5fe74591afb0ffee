"""A classification in words and tables."""
