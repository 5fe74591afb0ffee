"""The checks of a fit."""

from regression.concerns import Concern
from regression.linear.inference import LeastSquares
from regression.tables import FitData


def fit_concerns(data: FitData, exact: LeastSquares) -> list[Concern]:
    """Reasons to doubt the fit, the gravest first."""
    return []


def checks_made(data: FitData, exact: LeastSquares) -> list[str]:
    """What was looked for, as words to follow "Checked for"."""
    return []


def fit_notes(data: FitData, exact: LeastSquares) -> list[str]:
    """Why a fit can say nothing, where that is so."""
    if not exact.total_squares:
        return [f"“{data.target.name}” never varies, so there is nothing to explain."]
    if exact.degrees_of_freedom <= 0 and not exact.problem.penalty:
        return ["With so few rows any data fit perfectly, so nothing can be checked."]
    return []
