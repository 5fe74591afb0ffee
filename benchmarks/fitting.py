"""Terms and the validation of a fit, against scikit-learn and statsmodels."""

import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneOut, cross_val_score, validation_curve
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures

from benchmarks import simulated
from benchmarks.timing import race
from regression import fit_least_squares, validate_fit
from regression.checks import Floats
from regression.linear.problem import Problem
from regression.validation.curves import degree_curve
from regression.validation.fits import splits_for

SCORING = "neg_mean_squared_error"


def degrees() -> None:
    """Ours goes on to degree 15, and makes its own splits; the peer is handed them."""
    rng = np.random.default_rng(7)
    x = rng.uniform(-1, 1, (400, 1))
    y, splits = np.sin(3 * x[:, 0]) + rng.normal(0, 0.3, 400), list(splits_for(400))

    def ours() -> Floats:
        curve = degree_curve(Problem.of(x, y), splits_for(400))
        return np.array([curve.train_mse[:10], curve.mse[:10]])

    def theirs() -> Floats:
        model = make_pipeline(PolynomialFeatures(include_bias=False), LinearRegression())
        degree = {"param_name": "polynomialfeatures__degree", "param_range": range(1, 11)}
        return -np.mean(validation_curve(model, x, y, cv=splits, scoring=SCORING, **degree), axis=2)

    race("Degrees 1 to 10, 10 folds, 400 rows", "`validation_curve`", 100, ours, theirs)


def leave_one_out() -> None:
    X, y = simulated.line(1000, 5)
    race(
        "Leave-one-out, 1,000 x 5",
        "`cross_val_score`",
        100,
        lambda: validate_fit(X, y, folds=1000).mse,
        lambda: (
            -cross_val_score(LinearRegression(), X, y, cv=LeaveOneOut(), scoring=SCORING).mean()
        ),
    )


def categories(rows: int = 500_000) -> None:
    rng = np.random.default_rng(7)
    numbers, y = simulated.line(rows, 2)
    X = pd.DataFrame()
    for name, levels in (("region", 4), ("smoker", 2), ("job", 12)):
        codes = rng.integers(levels, size=rows)
        X[name] = np.array([f"{name} {k:02}" for k in range(levels)])[codes]
        y += rng.normal(size=levels)[codes]
    X[["age", "income"]] = numbers
    table = X.assign(y=y)

    def ours() -> Floats:
        fit = fit_least_squares(X, y)
        return np.r_[fit.theta, fit.standard_errors]

    def theirs() -> Floats:
        fit = smf.ols(f"y ~ {' + '.join(X.columns)}", table).fit()
        return np.r_[fit.params, fit.bse]

    job = f"{rows:,} rows, 3 text and 2 number columns, with standard errors"
    race(job, "statsmodels' formula OLS", 15, ours, theirs)


def run() -> None:
    degrees()
    leave_one_out()
    categories()
