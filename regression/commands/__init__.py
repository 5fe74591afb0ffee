"""The work behind `regression-lab fit` and `classify`. Each returns its output; `cli` prints it."""
