"""A model's inputs in words and columns, for a fit and for a classification alike."""

import numpy as np

from regression.analysis.modelled import Modelled
from regression.checks import Floats
from regression.explain.sheet import Field
from regression.formats import number, precise
from regression.inputs import MONTHS
from regression.linear.design import Factor, month_of


def input_fields(model: Modelled, X: Floats) -> list[Field]:
    fields = []
    for one, values in zip(model.data.inputs, X.T, strict=True):
        if one.kind == "number":
            fields.append(Field(one.name, values, precise))
        else:
            found, where = np.unique(values, return_inverse=True)
            fields.append(Field(one.name, np.array(list(map(one.show, found)), object)[where]))
    return fields


def natural_change(model: Modelled, factor: Factor) -> tuple[str, float]:
    """A natural change in an input, and how far it moves the term."""
    j, one = factor.column, model.data.inputs[factor.column]
    if factor.kind == "log":
        return f"Each doubling of “{one.name}”", float(np.log(2))
    if factor.kind == "month":
        first = MONTHS[month_of(model.data.X[:, j]).min()]
        return f"{MONTHS[int(factor.equals)]}, rather than {first},", 1
    if factor.kind == "level":
        own, other = one.show(factor.equals), one.show(model.reference(j))
        return f"“{one.name}” being “{own}”, rather than “{other}”,", 1
    if one.kind == "date":
        years = model.data.high[j] - model.data.low[j] > 730
        return f"Each {'year' if years else 'day'} later in “{one.name}”", 365.25 if years else 1
    span = model.data.high[j] - model.data.low[j]
    if 0 < span < 1 or span > 1e7:  # one unit would be beyond the data, or lost in it
        return round_change(model, j, span)
    return f"Each extra unit of “{one.name}”", 1


def round_change(model: Modelled, j: int, span: float) -> tuple[str, float]:
    """The power of ten that goes at least twice into this span of an input."""
    size = 10 ** np.floor(np.log10(span / 2 or 1))
    return f"Each extra {'unit' if size == 1 else number(size)} of “{model.data.names[j]}”", size


def references(model: Modelled) -> str | None:
    levels = [
        f"“{model.show_input(j, model.reference(j))}” for “{model.data.names[j]}”"
        for j in model.design.levels
    ]
    subject = "levels are" if len(levels) > 1 else "level is"
    return f"The reference {subject} {', '.join(levels)}." if levels else None


def caption(model: Modelled, penalised: bool) -> str:
    """For sentences about the coefficients."""
    held = "Each holds the other inputs fixed. " * (len(model.data.names) > 1)
    intervals = "A penalised fit has no intervals" if penalised else "In brackets: 95% intervals"
    return f"{held}{intervals}. Going together does not show that one causes the other."
