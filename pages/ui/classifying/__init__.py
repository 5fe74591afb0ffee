"""The parts of the classification page."""
