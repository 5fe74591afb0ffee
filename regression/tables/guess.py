"""First choices of columns. The user can change every one of them."""

import re
from collections.abc import Callable

from regression import limits
from regression.checks import InputError
from regression.tables import roles
from regression.tables.numbers import is_number
from regression.tables.table import Column, Table, fold

# Words in a column's name, the most telling first.
X_WORDS = ["x", "hours", "hour", "hrs", "dose", "experience", "time", "t"]
Y_WORDS = [
    *("y", "target", "response", "score", "scores", "grade", "grades", "mark", "marks"),
    *("result", "outcome"),
]
# Often y among many columns, but often x of two.
AMOUNT_WORDS = ["price", "sales", "salary", "charges", "mpg"]
LABEL_WORDS = [
    *("label", "target", "survived", "class", "species", "variety", "diagnosis", "outcome"),
    *("cultivar", "y"),
]
_ONLY_ALONE = {"x", "y", "t", "time"}  # "reaction time" is no sign of an x
_QUALIFIER = re.compile(r"^(final|exam|test|sale|selling) ")  # a final score is the score
_NO_MEASURE: list[Callable[[Column], bool]] = [
    *(roles.is_row_label, roles.holds_references, roles.holds_repeated_ids),
    *(roles.is_date_in_digits, lambda column: column.constant),
]
_SELDOM_A_LABEL = {"sex", "gender", "year", "quarter", "month"}
_FLAGS = [{"0", "1"}, {"-1", "1"}, {"no", "yes"}, {"n", "y"}, {"false", "true"}]


def x_and_y(table: Table, x: list[Column], y: Column | None) -> tuple[list[Column], Column]:
    """Fills in whichever is not chosen: by name, else by position with x first and y last."""
    _check_width(table)
    free = [c for c in roles.usable(table, y) if c not in x]
    numeric = [column for column in free if column.kind == "numbers"]
    if not x and len(table) <= 3 < len(numeric) == len(table.columns) - 1 and _lies_sideways(table):
        raise InputError(
            "The table seems to lie sideways, with its names down the first column; "
            "transpose it, so that each row is one observation."
        )
    others = [c for c in free if c.kind == "dates"]
    others += [c for c in free if c.kind == "text" and not roles.why_passed_over(table, c, None)]
    if not (y or numeric) or len(numeric) + len(others) < (not x) + (y is None):
        raise _too_few_numbers(table)

    measured = _without(numeric, *_NO_MEASURE, leaving=(y is None) + (not x and not others))
    y = y or _y(measured, x)
    rest = [column for column in measured if column is not y]
    if x or not rest or (others and any(test(rest[0]) for test in _NO_MEASURE)):
        return x or others[:1], y
    rest = _without(rest, lambda c: c.heading != y.heading, _is_two_valued)
    return [_x(rest)], y


def _x(columns: list[Column]) -> Column:
    plain = [column for column in columns if not column.form.clock]  # a time of 1:30 may be y
    return _named(plain, X_WORDS) or _partly_named(plain, X_WORDS) or columns[0]


def _y(columns: list[Column], x: list[Column]) -> Column:
    """A whole name outweighs the last column, which outweighs part of a name."""
    words = Y_WORDS + AMOUNT_WORDS * (len(columns) > 2)
    likely = _without(columns, lambda c: _is_two_valued(c) and c.words != "y")
    if x:
        likely = _without(likely, lambda c: c.heading != x[0].heading)
    if named := _named(likely[::-1], words):
        return named
    if not x:
        first = _x(likely)
        likely = _without(likely, lambda c: c is first, lambda c: c.heading != first.heading)
    last = _without(likely, lambda c: c.words == "year")[-1]
    qualified = [c for c in columns if _QUALIFIER.sub("", c.words) in words]
    return last if not qualified or _partly_named([last], [*words, "final"]) else qualified[-1]


def label(table: Table) -> Column:
    """A known name; else, of the columns with few values, the one that looks most like a label."""
    _check_width(table)
    groups = roles.repeated_ids(table)
    columns = [c for c in table.columns if c.kind in ("numbers", "text") and c is not groups]
    columns = [c for c in columns if not roles.is_identifier(c)]
    whole = [c for c in columns if c.kind == "text" or roles.is_whole(c)]
    named = [c for word in LABEL_WORDS for c in columns if c.words == word]
    if fit := [c for c in named if c.distinct <= (limits.CLASSES if c in whole else 5)]:
        return fit[0]
    ends = columns[:1] + columns[-1:]
    few = [c for c in whole if roles.has_few_values(c)]
    few = [c for c in few if c.kind == "text" or c.distinct <= 10 or c in ends]
    flags = [c for c in few if {fold(name) for name in c.categories.names} in _FLAGS]

    def merit(column: Column) -> float:
        two_valued = 3 if column in flags and len(flags) < 3 else 1.25 * (column.distinct == 2)
        return (
            two_valued
            + 2.5 * (column is columns[-1])
            + (column is columns[0])
            + (column.kind == "text" and column not in flags)
            + 2 * bool(_partly_named([column], [*LABEL_WORDS, "category", "status", "type"]))
            - (2 if column.distinct > 10 else column.distinct / 100)
            - 4 * (2 * column.gaps.sum() > len(table))
            - 2 * (column.words in _SELDOM_A_LABEL and column is not columns[-1])
        )

    # A column that is named like a label lets the refusal say what is wrong with it.
    too_many = next((c for c in named if c.distinct > limits.CLASSES), None)
    if found := max(few, key=merit, default=too_many):
        return found
    raise InputError(
        f"No column holds classes: none has 2 to {limits.CLASSES} values that each come up in "
        "several rows. Add a column of categories, or choose the label yourself."
    )


def features(table: Table, target: Column) -> tuple[list[Column], dict[Column, str]]:
    """The columns worth learning classes from; and the others, each with the reason."""
    return _useful(table, target, target)


def predictors(table: Table, target: Column) -> list[Column]:
    """Every column worth fitting on."""
    return _useful(table, target, None)[0]


def _useful(
    table: Table, target: Column, label: Column | None
) -> tuple[list[Column], dict[Column, str]]:
    others = [column for column in table.columns if column is not target]
    aside = {c: why for c in others if (why := roles.why_passed_over(table, c, label))}
    if useful := [column for column in others if column not in aside]:
        return useful, aside
    causes = "; ".join(f"“{column.name}”: {why}" for column, why in list(aside.items())[:3])
    raise InputError(
        f"No column is fit to learn from ({causes or 'there is no other'}); "
        "add measurements, or choose the columns yourself."
    )


def _check_width(table: Table) -> None:
    if len(table.columns) < 2:
        raise InputError(
            "The file has only one column, and at least two are needed; "
            "if it has more, name the separator."
        )


def _too_few_numbers(table: Table) -> InputError:
    holds = {"dates": "holds dates", "text": "holds text", "nothing": "is empty"}
    others = [f"“{c.name}” {holds[c.kind]}" for c in table.columns if c.kind != "numbers"]
    cause = f" ({', '.join(others[:3])})" if others else ""
    return InputError(
        f"A fit needs a column of numbers, and another to predict it from{cause}; "
        "add one, or check the separator and the decimal mark."
    )


def _lies_sideways(table: Table) -> bool:
    unnamed = all(is_number(column.name) or not column.named for column in table.columns[1:])
    return unnamed and table.columns[0].kind == "text"


def _is_two_valued(column: Column) -> bool:
    few = len(set(column.values[:20].tolist())) < 20  # much quicker than counting them all
    return len(column.cells) > 4 and few and column.distinct == 2


def _without(
    columns: list[Column], *unwanted: Callable[[Column], bool], leaving: int = 1
) -> list[Column]:
    """Takes out each unwanted kind in turn, so long as enough columns are left."""
    for test in unwanted:
        if len(better := [column for column in columns if not test(column)]) >= leaving:
            columns = better
    return columns


def _named(columns: list[Column], words: list[str]) -> Column | None:
    return next((column for word in words for column in columns if column.words == word), None)


def _partly_named(columns: list[Column], words: list[str]) -> Column | None:
    telling = [word for word in words if word not in _ONLY_ALONE]
    return next((c for word in telling for c in columns if word in c.words.split()), None)
