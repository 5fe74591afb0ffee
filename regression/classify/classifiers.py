"""The methods that the classification page offers."""

METHODS = ("rounded", "lda")
