"""Which columns can be inputs, and which are only ids, codes or the label in disguise."""

import re

import numpy as np
import pyarrow.compute as pc

from regression import limits
from regression.tables.table import Column, Table

LEAKS = A_COPY, AN_ID = "a copy of the label", "a row number or id"
GROUPS = "ids that tell which rows belong together"

_WHO = r"subject|subj|participant|patient|student|person|speaker|user|customer|animal|individual"
_ID = re.compile(
    rf"(.* )?(id|uid|uuid|identifier)|id .*|({_WHO})id|index|idx|row ?names?|unnamed \d+"
)
_COUNTER = re.compile(
    rf"|(.* )?(no|nr|num|number)|n|sno|row|obs|observation|case|record|sample|{_WHO}"
)
_MEMBER = re.compile(rf"({_WHO})( ?(id|no|nr|num|number|code|name))?")
_REFERENCE = re.compile(r"(.* )?(code|zip|zipcode|postcode|phone|ref|reference|serial|sku|isbn)")


def usable(table: Table, target: Column | None = None) -> list[Column]:
    """The columns that may be chosen as predictors or features."""
    return [c for c in table.columns if c is not target and not why_not_a_predictor(c)]


def why_not_a_predictor(column: Column) -> str | None:
    if column.kind == "text" and column.distinct > limits.LEVELS:
        return f"holds text with over {limits.LEVELS} different values"
    empty = column.kind == "nothing" or (column.kind == "text" and not column.distinct)
    return "is empty" if empty else None


def why_passed_over(table: Table, column: Column, label: Column | None) -> str | None:
    """Why a column is not used unless it is chosen. `label` is None for a fit."""
    text = column.kind == "text"
    if column.kind == "nothing":
        return "empty"
    if column.constant:
        return "the same in every row"
    if holds_repeated_ids(column):
        return GROUPS
    if label and len(table.columns) > 2 and _gives_away(column, label):
        return A_COPY
    if _ID.fullmatch(column.words) or is_identifier(column):
        return AN_ID
    if label and _is_serial(table, column):
        return AN_ID
    if holds_references(column):
        return "reference codes"
    if label and (column.kind == "dates" or is_date_in_digits(column) or column.words == "year"):
        return "a date"
    if text and not has_few_values(column):
        measured = _share(column, r"^\s*[-+<>~]?\d") > 1 / 3  # such as "5 cm" and "2 in"
        return "not all numbers" if measured else "text with too many different values"
    if 2 * column.gaps.sum() > len(table):
        return "mostly gaps"
    if text and column.gaps.sum() > max(len(table) / 10, 2):
        return "its gaps would cost over a tenth of the rows"
    return None


def repeated_ids(table: Table, target: Column | None = None) -> Column | None:
    """The column, if any, that says which rows come from one subject, patient or the like."""
    found = [c for c in table.columns if c is not target and holds_repeated_ids(c)]
    return max(found, key=lambda column: bool(_MEMBER.fullmatch(column.words)), default=None)


def is_row_label(column: Column) -> bool:
    """Only the name can tell a row number from a real x that runs 1, 2, 3."""
    words = column.words
    return bool(_ID.fullmatch(words) or (_COUNTER.fullmatch(words) and _counts_up(column)))


def is_identifier(column: Column) -> bool:
    return is_row_label(column) and column.distinct > min(len(column.cells), 2000) / 2


def has_few_values(column: Column) -> bool:
    """Whole numbers repeat by chance, so they must repeat more than text to pass for classes."""
    rows_per_class = 5 if column.kind == "numbers" else 2
    return 2 <= column.distinct <= min(limits.CLASSES, max(len(column.cells) / rows_per_class, 3))


def is_date_in_digits(column: Column) -> bool:
    return column.kind == "numbers" and bool({"date", "timestamp"} & set(column.words.split()))


def is_whole(column: Column) -> bool:
    return column.kind == "numbers" and not (column.values[:2000] % 1 > 0).any()


def holds_references(column: Column) -> bool:
    """Whole numbers that name things: some have letters or zeros in front, or the name says so."""
    if not is_whole(column) or column.form.clock or has_few_values(column):
        return False
    marked = _share(column, r"^\s*(\pL.*\d\d|0\d{3,}\s*$)")
    return marked > max(1.5 / len(column.cells), 0.02) or bool(_REFERENCE.fullmatch(column.words))


def holds_repeated_ids(column: Column) -> bool:
    """Named like an id, with five or more values, and most rows share theirs with another."""
    named = _MEMBER.fullmatch(column.words) or re.fullmatch(r"(.* )?(id|uid|uuid)", column.words)
    if not named or not (column.kind == "text" or is_whole(column)) or column.distinct < 5:
        return False
    if column.words == "subject" and _share(column, r"^\s*(?i:math|english|physics|biology)"):
        return False  # a school's subjects
    given = column.cells.filter(pc.match_substring_regex(column.cells, r"[^\sNA?]"))
    return 4 * pc.count_distinct(given).as_py() <= 3 * len(given)


def _share(column: Column, pattern: str) -> float:
    return pc.mean(pc.match_substring_regex(column.cells[:500], pattern)).as_py()


def _is_serial(table: Table, column: Column) -> bool:
    """Whatever its name: a count down the rows, or long numbers that open a file with no header."""
    numeric = sum(other.kind == "numbers" for other in table.columns)
    if len(table) < 10 or numeric < 2 or not is_whole(column):
        return False
    values = column.values[~column.gaps]
    first = column is table.columns[0]
    unique = column.distinct > 0.9 * min(len(table), 2000)
    shuffled_count = first and np.ptp(values) < 1.1 * len(values) and values.min() <= 1
    long_numbers = first and not column.named and np.median(values) > 1e5
    return _counts_up(column) or bool(unique and (shuffled_count or long_numbers))


def _counts_up(column: Column) -> bool:
    """1, 2, 3, ..., perhaps with a few rows taken out."""
    if not is_whole(column):
        return False
    strides = np.diff(column.values[~column.gaps])
    return bool(len(strides) and strides.min() > 0 and np.median(strides) == 1)


def _gives_away(column: Column, label: Column) -> bool:
    """Whether each value goes with one class: one to one, or, for text, as a finer division."""
    if column.kind == "dates" or max(column.distinct, label.distinct) > limits.CLASSES:
        return False
    own, classes = column.categories.codes, label.categories.codes
    known = (own >= 0) & (classes >= 0)
    pairs = np.zeros((column.distinct, label.distinct), bool)
    pairs[own[known], classes[known]] = True
    values, present = pairs.any(axis=1).sum(), pairs.any(axis=0).sum()
    finer = column.kind == "text" and 4 * values <= known.sum()
    return bool(
        pairs.sum() == values < known.sum() and present > 1 and (finer or values == present)
    )
