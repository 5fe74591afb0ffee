"""Settings as flags of the command line, for a remedy or for the command that repeats a result."""

from collections.abc import Mapping
from typing import Any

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
_SWITCHED_OFF = {"scale": "no-scaling"}


def as_flags(settings: Mapping[str, Any]) -> list[str]:
    """A setting of None is left to its default.

    >>> as_flags({"drop_lines": (3, 7), "powers": (("age", 2),), "scale": False, "sheet": None})
    ['--drop-line=3', '--drop-line=7', '--power', 'age', '2', '--no-scaling']
    """
    words = []
    for name, value in settings.items():
        flag = _ONE_ITEM.get(name, name.replace("_", "-"))
        for item in value if isinstance(value, tuple | list) else [value]:
            if isinstance(item, bool):
                words.append(f"--{flag if item else _SWITCHED_OFF.get(name, f'no-{flag}')}")
            elif isinstance(item, tuple | list):  # a space keeps "-x" from being read as a flag
                words += [f"--{flag}", *(" " * str(p).startswith("-") + str(p) for p in item)]
            elif item is not None:
                words.append(f"--{flag}={item}")
    return words
