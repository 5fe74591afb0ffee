"""The package against scikit-learn, statsmodels, NumPy and pandas."""

import io
from functools import partial

import numpy as np
import pandas as pd
import statsmodels.api as sm
from sklearn.linear_model import LinearRegression, SGDRegressor

from benchmarks import classifying, fitting, simulated
from benchmarks.timing import heading, race
from regression import fit_gradient_descent, fit_least_squares, read_table
from regression.checks import Floats


def descent() -> None:
    X, y = simulated.line(1_000_000)
    ours = partial(fit_gradient_descent, X, y, learning_rate=0.1, scale=False)

    def sgd() -> Floats:
        step = {"learning_rate": "constant", "eta0": 0.1 / len(y)}
        model = SGDRegressor(penalty=None, shuffle=False, max_iter=100, tol=None, **step).fit(X, y)
        return np.r_[model.intercept_, model.coef_]

    def loop() -> Floats:
        A, theta = np.column_stack([np.ones(len(y)), X]), np.zeros(2)
        for _ in range(1000):
            theta -= 0.1 * (A.T @ (A @ theta - y)) / len(y)
        return theta

    job = "`{}` rule, 1,000,000 rows, {:,} iterations".format
    race(job("row", 100), "`SGDRegressor`", 10, lambda: ours(rule="row", iterations=100).theta, sgd)
    race(job("batch", 1000), "NumPy loop", 50, lambda: ours(iterations=1000).theta, loop)


def exact(rows: int, columns: int) -> None:
    X, y = simulated.line(rows, columns)
    A, job = sm.add_constant(X), f"Exact fit with standard errors, {rows:,} x {columns}"

    def ours() -> Floats:
        fit = fit_least_squares(X, y)
        return np.r_[fit.theta, fit.standard_errors]

    def statsmodels() -> Floats:
        fit = sm.OLS(y, A).fit()
        return np.r_[fit.params, fit.bse]

    race(job, "statsmodels' OLS", 2, ours, statsmodels)
    peer = "scikit-learn (no errors)"
    race(job, peer, 2, lambda: ours()[1 : columns + 1], lambda: LinearRegression().fit(X, y).coef_)


def reading(name: str, data: bytes) -> None:
    race(
        f"Reading 1,000,000 rows, {name}",
        "`pandas.read_csv`",
        1 / 1.5,
        lambda: read_table(data)[1],
        lambda: pd.read_csv(io.BytesIO(data)).iloc[:, 0].to_numpy(),
    )


def run() -> None:
    heading("The package")
    classifying.run()
    fitting.run()
    descent()
    exact(1_000_000, 1)
    exact(100_000, 20)
    reading("2 columns", simulated.line_file(1_000_000))
    reading("4 columns and a label", simulated.classes_file(1_000_000))
