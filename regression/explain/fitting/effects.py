"""Each coefficient read as a sentence, and the finding that heads a page or a report."""

from math import floor, log10

import numpy as np

from regression.analysis.fit import Fit
from regression.checks import Floats
from regression.explain import inputs
from regression.explain.inputs import natural_change
from regression.formats import number, percent, quoted
from regression.linear.design import Factor


def finding(fit: Fit) -> list[str]:
    """What the model says, if one sentence can say it; and how well it holds on unseen rows."""
    simple = len(fit.exact.terms) == 1 and fit.exact.total_squares
    return [*(sentences(fit) if simple else []), *on_unseen_rows(fit)]


def on_unseen_rows(fit: Fit) -> list[str]:
    y, names, tested = fit.data.target.name, fit.data.names, fit.validation
    if not fit.exact.total_squares:
        return [f"“{y}” is the same in every row, so there is nothing to explain."]
    if not np.isfinite(tested.mse):
        return [f"This model could not be tested on unseen rows. {fit.why_untested}"]
    subject = quoted(names) if len(names) <= 3 else f"the {len(names)} inputs"
    share = percent(tested.r_squared) if tested.r_squared > 0 else "none"
    held = (
        f"On unseen rows, {subject} explain{'s' * (len(names) == 1)} {share} of the variation in "
        f"“{y}”."
    )
    trained = 1 - tested.train_mse / fit.data.y.var()
    if tested.mse > 2 * tested.train_mse and trained - max(tested.r_squared, 0) > 0.2:
        fault = "overfits" if len(fit.exact.terms) > 1 else "does not carry over"
        held = (
            f"This model {fault}: it explains {percent(trained)} of the variation in “{y}” on its "
            f"training rows, but {share} on unseen ones."
        )
    return [
        held,
        f"A typical miss is {number(tested.mse**0.5, 3)}, against "
        f"{number(tested.baseline_mse**0.5, 3)} for always guessing the mean.",
    ]


def sentences(fit: Fit, most: int = 60) -> list[str]:
    """The powers of one input are read together, since none can change without the others."""
    exact, terms = fit.exact, fit.design.terms
    figures = np.column_stack([exact.estimates, exact.intervals()])[1:]
    bent = {factor for term in terms for factor, power in term if power > 1}
    crossed = {factor for term in terms if len(term) > 1 for factor, _ in term}
    said = []
    for k, term in enumerate(terms[:most]):
        factors = [factor for factor, _ in term]
        if k in exact.dependent or any(power > 1 for _, power in term) or len(term) > 2:
            continue
        if len(term) == 2:
            if not bent & set(factors):
                said.append(_product(fit, factors, figures[k]))
        elif factors[0] in bent | crossed:
            said.append(_from_a_typical_row(fit, factors[0], factors[0] in crossed))
        else:
            change, size = natural_change(fit, factors[0])
            said.append(f"{change} goes with {_amount(fit, size * figures[k])}.")
    return said


def caption(fit: Fit) -> str:
    return inputs.caption(fit, bool(fit.problem.penalty))


def plots_caption(fit: Fit) -> str:
    held = "The other inputs are held at their medians, or at their commonest levels."
    bands = " Bands and bars are 95% confidence intervals."
    return (held * (len(fit.data.names) > 1) + bands * (not fit.problem.penalty)).strip()


def _from_a_typical_row(fit: Fit, factor: Factor, crossed: bool) -> str:
    """For an input whose effect has no one size."""
    j, one = factor.column, fit.data.inputs[factor.column]
    before, after = fit.typical.copy(), fit.typical.copy()
    if factor.is_amount:
        low, _, high = fit.quartiles[:, j]
        before[j], after[j] = (low, high) if low < high else (fit.data.low[j], fit.data.high[j])
        change = f"Moving “{one.name}” from {fit.show_input(j, before[j])} to "
        change += fit.show_input(j, after[j])
    else:
        before[j], after[j], change = (
            fit.reference(j),
            factor.equals,
            natural_change(fit, factor)[0],
        )
    where = ", with the other inputs at typical values" * crossed
    return f"{change} goes with {_amount(fit, fit.exact.contrast(before, after))}{where}."


def _product(fit: Fit, factors: list[Factor], figures: Floats) -> str:
    first, second = sorted(factors, key=lambda factor: factor.is_amount)
    (change, size), (other, other_size) = natural_change(fit, first), natural_change(fit, second)
    estimate, low, high = _texts(size * other_size * figures, signed=True)
    interval = f" ({low} to {high})" * bool(np.isfinite(figures).all() and low != high)
    return (
        f"{change} changes the effect on “{fit.problem.y_name}” of "
        f"{other[0].lower()}{other[1:]} by {estimate}{interval}."
    )


def _amount(fit: Fit, figures: Floats) -> str:
    """An estimate and its interval, as "0.60 more “score” (0.54 to 0.66)"."""
    unit = "%" * fit.problem.log_y
    with np.errstate(over="ignore"):
        figures = 100 * np.expm1(figures) if unit else figures
    estimate, low, high = (text + unit for text in _texts(figures))
    amount = f"{estimate} {'less' if figures[0] < 0 else 'more'} “{fit.data.target.name}”"
    if not np.isfinite(figures).all() or (low == high and figures[1] * figures[2] >= 0):
        return amount
    if figures[1] < 0 < figures[2]:
        return f"{amount}, which could be chance ({low} less to {high} more)"
    return f"{amount} ({high} to {low})" if figures[0] < 0 else f"{amount} ({low} to {high})"


def _texts(figures: Floats, signed: bool = False) -> list[str]:
    """All to the same decimal place: the one that the interval's width makes worth showing."""
    shown, width = figures if signed else np.abs(figures), figures[2] - figures[1]
    if not (1e-6 < width < 1e9 and np.abs(figures).max() < 1e9):
        return [number(value) for value in shown]
    places = max(1 - floor(log10(width)), 0)
    return [f"{value:{'+' * signed}z,.{places}f}" for value in shown]
