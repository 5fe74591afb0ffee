"""Reasons to doubt an answer, each with the change of settings that would deal with it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, get_args

# The gravest first.
Kind = Literal[
    "number_format",
    "no_skill",
    "leak",
    "outlier",
    "curve",
    "missing_code",
    "summary_row",
    "lost_rows",
    "second_table",
    "groups",
    "copies",
    "rare_class",
    "collinear",
    "serial",
    "unused_columns",
    "scatter",
    "separated",
    "encoding",
]


@dataclass(frozen=True)
class Remedy:
    """One click on a page, or a few flags on the command line."""

    action: str  # what the button says, such as "Put line 22 back"
    settings: Mapping[str, Any]  # each setting that changes, with the whole of its new value


@dataclass(frozen=True)
class Concern:
    kind: Kind
    sentence: str  # names the column or the line
    remedy: Remedy | None = None


def gravest_first(concerns: Iterable[Concern]) -> list[Concern]:
    return sorted(concerns, key=lambda concern: get_args(Kind).index(concern.kind))
