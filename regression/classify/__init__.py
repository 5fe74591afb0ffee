"""Classifiers. The first three files are the methods, each with its equation on top.

rounded         least squares on the class codes
lda             linear discriminant analysis
logistic        logistic regression; its log-loss and gradient are in descent/costs.py
newton          Newton's method, which fits it
stacked_loss    that loss with its penalty, for many training sets at once
methods         the table of methods, and their hyperparameters
model           what they all fit: linear scores, and the choice of a class
labelled        rows with a class each
training        the means and covariances of training sets
fitting         from rows to a classifier: the terms, then the method
collinear       keeps the digits of terms that are nearly dependent
classifier      the result, in the data's own units
estimates       logistic's odds ratios, tests and intervals
"""
