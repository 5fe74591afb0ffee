"""Regression Lab's algorithms, written from scratch on NumPy arrays.

descent/      the costs and their gradients, the update, the loop
linear/       least squares, the normal equation, and terms
classify/     rounded least squares, LDA and logistic regression
validation/   the splits, and the loop that trains and tests

Those four are the maths. The rest puts them to work on a user's table:

tables/       from a file to rows and columns
analysis/     a model on a table, and the reasons to doubt it
explain/      results as sentences and tables
cli/          the command line
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from regression.checks import InputError as InputError
    from regression.classify.fitting import fit_classifier as fit_classifier
    from regression.descent.fit import fit_gradient_descent as fit_gradient_descent
    from regression.linear.least_squares import fit_least_squares as fit_least_squares
    from regression.linear.normal_equation import fit_normal_equation as fit_normal_equation
    from regression.linear.terms import Terms as Terms
    from regression.tables import read_table as read_table
    from regression.validation.fits import validate_fit as validate_fit
    from regression.validation.loop import cross_validate as cross_validate

__version__ = "0.2.0"

# Each is loaded when first asked for, so that the command is in charge before NumPy loads.
_HOMES = {
    "InputError": "checks",
    "Terms": "linear.terms",
    "cross_validate": "validation.loop",
    "fit_classifier": "classify.fitting",
    "fit_gradient_descent": "descent.fit",
    "fit_least_squares": "linear.least_squares",
    "fit_normal_equation": "linear.normal_equation",
    "read_table": "tables",
    "validate_fit": "validation.fits",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *_HOMES]
