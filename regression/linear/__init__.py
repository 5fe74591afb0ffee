"""Linear models, fitted exactly."""
