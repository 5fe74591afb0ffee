"""Settings as flags of the command line, for a remedy or for the command that repeats a result."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from regression.analysis.modelled import Modelled
from regression.inputs import Input
from regression.linear.terms import Terms

# A setting that holds a list has a flag for one item, which is repeated.
_ONE_ITEM = {
    "keep_lines": "keep-line",
    "drop_lines": "drop-line",
    "features": "feature",
    "powers": "power",
    "products": "product",
    "logs": "log",
    "categories": "category",
    "seasons": "season",
    "references": "reference",
}
_RENAMED = {"scale": "scaling"}


def as_flags(settings: Mapping[str, Any]) -> list[str]:
    """A setting of None is left to its default.

    >>> as_flags({"drop_lines": (3, 7), "powers": (("age", 2),), "scale": False, "sheet": None})
    ['--drop-line=3', '--drop-line=7', '--power', 'age', '2', '--no-scaling']
    """
    words = []
    for name, value in settings.items():
        flag = (_ONE_ITEM | _RENAMED).get(name, name.replace("_", "-"))
        for item in value if isinstance(value, tuple | list) else [value]:
            if isinstance(item, bool):
                words.append(f"--{flag}" if item else f"--no-{flag}")
            elif isinstance(item, tuple | list):  # a space keeps "-x" from being read as a flag
                words += [f"--{flag}", *(" " * str(p).startswith("-") + str(p) for p in item)]
            elif item is not None:
                words.append(f"--{flag}={item}")
    return words


def term_settings(terms: Terms) -> dict[str, Any]:
    return asdict(terms) | {"degree": terms.degree if terms.degree > 1 else None}


def group_setting(model: Modelled) -> str | bool | None:
    group = model.data.group
    return group.name if group else None if model.automatic_groups else False


def typed_row(row: Iterable[float], inputs: Sequence[Input]) -> str:
    """A row of X as --predict takes it, with every digit."""
    cells = [
        repr(float(value)).removesuffix(".0") if one.kind == "number" else one.show(value)
        for value, one in zip(row, inputs, strict=True)
    ]
    csv.writer(line := io.StringIO(), lineterminator="").writerow(cells)
    return line.getvalue()
