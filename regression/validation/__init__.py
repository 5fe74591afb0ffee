"""Testing a model on rows that it has not seen: split, fit, predict, score.

splits      which rows train and which test

For a classifier:
loop        the loop of cross-validation
scores      accuracy, the confusion matrix, precision and recall
roc         the ROC curve and its area
plan        the passes or folds asked for, and what they will cost
long_run    the same validation over many more splits

For least squares:
fits        the loop, and the mean squared error on unseen rows
curves      that error against the degree or the penalty
triangles   the loop's fits, all at once
"""
