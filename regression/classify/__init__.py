"""Classifiers: rounded.py, lda.py and logistic.py are the methods, and methods.py lists them."""
