"""First choices of columns. The user can change every one of them."""

import re

import numpy as np
import pyarrow.compute as pc

from regression import limits
from regression.checks import InputError
from regression.tables.numbers import is_number
from regression.tables.table import Column, Table, without_unit

# Words in a column's name, the most telling first.
X_WORDS = ["x", "hours", "hour", "hrs", "dose", "experience", "time", "t"]
Y_WORDS = [
    *("y", "target", "response", "score", "scores", "grade", "grades", "mark", "marks"),
    *("result", "outcome"),
]
MONEY_WORDS = ["price", "sales", "salary", "income"]  # often y among many columns, often x of two
LABEL_WORDS = [
    *("label", "class", "target", "species", "variety", "diagnosis", "outcome", "category"),
    *("cultivar", "y"),
]
_ONLY_ALONE = {"x", "y", "t", "time"}  # "reaction time" is no sign of an x
LEAKS = A_COPY, AN_ID = "a copy of the label", "a row number or id"
_ID = re.compile(r"(.* )?(id|uid|uuid)|id .*|index|idx|row ?names?|unnamed \d+")
_COUNTER = re.compile(
    r"|(.* )?(no|nr|num|number)|n|sno|row|obs|observation|case|record|sample|student|subject|"
    r"participant|patient"
)


def why_not_a_predictor(column: Column) -> str | None:
    reasons = {"dates": "holds dates", "text": "holds text", "nothing": "is empty"}
    return reasons.get(column.kind)


def x_and_y(table: Table, x: list[Column], y: Column | None) -> tuple[list[Column], Column]:
    """Fills in whichever is not chosen: by name, else by position with x first and y last."""
    _check_width(table)
    free = [c for c in table.columns if c.kind == "numbers" and c not in x and c is not y]
    needed = (not x) + (y is None)
    if len(free) < needed:
        others = [f"“{c.name}” {why}" for c in table.columns if (why := why_not_a_predictor(c))]
        cause = f" ({', '.join(others[:3])})" if others else ""
        raise InputError(
            f"A fit needs two columns of numbers, and this table has too few{cause}; "
            "add one, or check the separator and the decimal mark."
        )
    if not x and len(table) <= 3 < len(free) == len(table.columns) - 1 and _lies_sideways(table):
        raise InputError(
            "The table seems to lie sideways, with its names down the first column; "
            "transpose it, so that each row is one observation."
        )
    for unwanted in (is_row_label, _is_date_in_digits, lambda column: column.constant):
        if len(better := [column for column in free if not unwanted(column)]) >= needed:
            free = better

    y = y or _by_name(free[::-1], Y_WORDS + MONEY_WORDS * (len(free) > 2), unless=X_WORDS)
    free = [column for column in free if column is not y]
    x = x or [_by_name(free, X_WORDS) or free[0]]
    rest = [column for column in free if column not in x]
    return x, y or [column for column in rest if _words(column) != "year" or len(rest) == 1][-1]


def label(table: Table) -> Column:
    """A known name; else text with few values; else the last or first column, if it has few."""
    _check_width(table)
    columns = [c for c in table.columns if c.kind != "nothing" and not _is_identifier(c)]
    texts = [column for column in columns if column.kind == "text"]
    ends = columns[-1:] + columns[:1]
    named = _by_name([c for c in columns if _distinct(c) <= limits.CLASSES], LABEL_WORDS)
    candidates = [c for c in ends if c in texts] + texts + [c for c in ends if _is_whole(c)]
    few = (column for column in candidates if _has_few_values(column))
    # With no good candidate, the likeliest bad one lets the refusal name the cause.
    found = (
        named or next(few, None) or _by_name(columns, LABEL_WORDS) or next(iter(texts[::-1]), None)
    )
    if found is None:
        raise InputError(
            f"No column looks like a label of 2 to {limits.CLASSES} classes; "
            "choose the label yourself, or add a column of categories."
        )
    return found


def features(table: Table, target: Column) -> tuple[list[Column], dict[Column, str]]:
    """The number columns worth learning from; and the others, each with the reason."""
    numeric = [c for c in table.columns if c.kind == "numbers" and c is not target]
    aside = {
        column: "not all numbers"
        for column in table.columns
        if column.kind == "text" and column is not target and _starts_with_digits(column)
    }
    for column in numeric:
        if column.constant:
            aside[column] = "the same in every row"
        elif len(numeric) > 1 and _mirrors(column, target):
            aside[column] = A_COPY
        elif _ID.fullmatch(_words(column)) or _is_identifier(column) or _is_serial(table, column):
            aside[column] = AN_ID
        elif _is_date_in_digits(column) or _words(column) == "year":
            aside[column] = "a date"
        elif 2 * np.isnan(column.values).sum() > len(table):
            aside[column] = "mostly gaps"
    useful = [column for column in numeric if column not in aside]
    if not useful:
        causes = ", ".join(f"“{column.name}” is {why}" for column, why in list(aside.items())[:3])
        raise InputError(
            f"No column of numbers is fit to learn from ({causes or 'the others hold text'}); "
            "add measurements, or choose the features yourself."
        )
    return useful, aside


def _check_width(table: Table) -> None:
    """The reader allows one column, since a file of rows to predict may need no more."""
    if len(table.columns) < 2:
        raise InputError(
            "The file has only one column, and at least two are needed; "
            "if it has more, name the separator."
        )


def _lies_sideways(table: Table) -> bool:
    unnamed = all(is_number(column.name) or not column.named for column in table.columns[1:])
    return unnamed and table.columns[0].kind == "text"


def is_row_label(column: Column) -> bool:
    """Only the name can tell a row number from a real x that runs 1, 2, 3."""
    words = _words(column)
    return bool(_ID.fullmatch(words) or (_COUNTER.fullmatch(words) and _counts_up(column)))


def _has_few_values(column: Column) -> bool:
    """Whole numbers repeat by chance, so they must repeat more than text to pass for classes."""
    rows_per_class = 5 if column.kind == "numbers" else 2
    return 2 <= _distinct(column) <= min(limits.CLASSES, max(len(column.cells) / rows_per_class, 3))


def _is_identifier(column: Column) -> bool:
    return is_row_label(column) and _distinct(column) > min(len(column.cells), 2000) / 2


def _is_serial(table: Table, column: Column) -> bool:
    """Whatever its name: a count down the rows, or long numbers that open a file with no header."""
    numeric = sum(other.kind == "numbers" for other in table.columns)
    if len(table) < 10 or numeric < 2 or not _is_whole(column):
        return False
    values = column.values[~np.isnan(column.values)]
    first = column is table.columns[0]
    unique = _distinct(column) > 0.9 * min(len(table), 2000)
    shuffled_count = first and np.ptp(values) < 1.1 * len(values) and values.min() <= 1
    long_numbers = first and not column.named and np.median(values) > 1e5
    return _counts_up(column) or bool(unique and (shuffled_count or long_numbers))


def _counts_up(column: Column) -> bool:
    """1, 2, 3, ..., perhaps with a few rows taken out."""
    if not _is_whole(column):
        return False
    strides = np.diff(column.values[~np.isnan(column.values)])
    return bool(len(strides) and strides.min() > 0 and np.median(strides) == 1)


def _is_date_in_digits(column: Column) -> bool:
    return bool({"date", "timestamp"} & set(_words(column).split()))


def _mirrors(column: Column, target: Column) -> bool:
    """Whether its values and the classes go together one to one."""
    if _distinct(column) > limits.CLASSES:
        return False
    codes = target.categories.codes
    known = (codes >= 0) & ~np.isnan(column.values)
    codes, values = codes[known], column.values[known]
    value_of = np.full(len(target.categories.names), np.nan)
    value_of[codes] = values
    used = value_of[~np.isnan(value_of)]
    return bool((value_of[codes] == values).all() and 1 < len(set(used)) == len(used) < len(codes))


def _starts_with_digits(column: Column) -> bool:
    """Text such as "5 cm" and "2 in" was meant as a measurement, so its absence needs a word."""
    cells = column.cells[:50].to_pylist()
    return 3 * sum(bool(re.match(r"\s*[-+<>~]?\d", cell)) for cell in cells) > len(cells)


def _is_whole(column: Column) -> bool:
    return column.kind == "numbers" and not (column.values[:2000] % 1 > 0).any()


def _distinct(column: Column) -> int:
    """The number of different values. Well past the limit on classes, it is only rough."""
    for cells in (column.cells[:2000], column.cells):
        if (roughly := pc.count_distinct(cells).as_py()) > 4 * limits.CLASSES:
            return roughly
    return len(column.categories.names)


def _words(column: Column) -> str:
    """ "SepalLengthCm" and "sepal_length_cm" are both "sepal length cm"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", without_unit(column.name))
    return " ".join(re.findall(r"[^\W_]+", spaced.casefold())) if column.named else ""


def _by_name(
    columns: list[Column], words: list[str], unless: list[str] | None = None
) -> Column | None:
    named = [(column, _words(column).split()) for column in columns]
    named = [(column, own) for column, own in named if not set(own) & set(unless or ())]
    exact = (column for word in words for column, own in named if own == [word])
    within = (
        column for word in words if word not in _ONLY_ALONE for column, own in named if word in own
    )
    return next(exact, None) or next(within, None)
