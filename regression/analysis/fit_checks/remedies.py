"""Changes to a model, as the settings that a remedy carries."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from regression.concerns import Remedy
from regression.formats import quoted
from regression.linear.terms import Terms
from regression.tables import FitData


def new_settings(old: Terms, new: Terms) -> dict[str, Any]:
    names = (field.name for field in fields(Terms))
    return {name: getattr(new, name) for name in names if getattr(new, name) != getattr(old, name)}


def dropping(data: FitData, terms: Terms, names: Sequence[str]) -> Remedy | None:
    """These inputs go, with the terms that need them. None if no input would be left."""
    kept = [one for one in data.inputs if one.name not in names]
    if not kept:
        return None
    x = tuple(one.name for one in kept)
    settings = {"x": x, **new_settings(terms, terms.within([*x, data.target.name]))}
    if terms.degree > 1 and all(
        one.kind == "category" or one.name in terms.categories for one in kept
    ):
        settings["degree"] = 1
    return Remedy(f"Drop {quoted(names, 4)}", settings)
