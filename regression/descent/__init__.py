"""Gradient descent. The first three files are the whole algorithm.

costs          each cost, beside its gradient
rules          the update, and which rows each update sees
loop           the loop that repeats it
surface        a cost on one table: scaling, the penalty, and the rows condensed
fast_forward   the same path as the loop's, by powers of a matrix
settings       the learning rate and the rest, and their ranges
fit, run       a run on a linear model
verdict        how it ended
advice         the smallest change of settings that converges
logistic       a run on the log-loss
"""
