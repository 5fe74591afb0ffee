"""Regression Lab's algorithms, written from scratch on NumPy arrays."""

from regression.checks import InputError
from regression.classify.fitting import fit_classifier
from regression.descent.fit import fit_gradient_descent
from regression.linear.least_squares import fit_least_squares
from regression.linear.normal_equation import fit_normal_equation
from regression.linear.terms import Terms
from regression.tables import read_table
from regression.validation.fits import validate_fit
from regression.validation.loop import cross_validate

__version__ = "0.1.0"

__all__ = [
    "InputError",
    "Terms",
    "cross_validate",
    "fit_classifier",
    "fit_gradient_descent",
    "fit_least_squares",
    "fit_normal_equation",
    "read_table",
    "validate_fit",
]
