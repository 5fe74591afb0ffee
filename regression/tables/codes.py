"""Codes for a missing value: -999, -200, or 99 on a scale of 1 to 5.

A code has a telling shape, is its column's least or greatest value, and lies far from the rest.
"""

import re
from dataclasses import replace

import numpy as np

from regression.checks import Floats
from regression.tables.table import Column

_NINES = re.compile(r"-?(9{2,}(\.9+)?|9\.99+)|-?3276[78]|65535")  # telling, even in one row
_IF_REPEATED = re.compile(r"-?(9+[78]|7{2,}|8{2,})|-\d0*")


def with_missing_codes(column: Column, summary_rows: list[int]) -> Column:
    if column.kind != "numbers" or column.form.clock:
        return column
    values = np.delete(column.values, summary_rows) if summary_rows else column.values
    if len(values) < 4:
        return column
    low = _codes_at_the_end(values, np.fmin)
    high = _codes_at_the_end(values[~np.isin(values, low)] if low else values, np.fmax)
    return replace(column, missing_codes=(*low, *high))


def _codes_at_the_end(values: Floats, extreme: np.ufunc) -> list[float]:
    """A survey may have several, such as 98 for "refused" and 99 for "unknown"."""
    peeled: list[float] = []
    codes: list[float] = []
    rest, telling = values, False
    while len(peeled) < 4 and len(rest):
        value = float(extreme.reduce(rest))
        nines = bool(_NINES.fullmatch(text := f"{value:.12g}"))
        if not nines and not _IF_REPEATED.fullmatch(text):
            break
        others = rest[(rest != value) & ~np.isnan(rest)]
        telling |= nines or int(np.count_nonzero(rest == value)) > 1
        peeled.append(value)
        rest = others
        if telling and _is_far(value, rest, nines):
            codes, telling = list(peeled), False
    return codes


def _is_far(code: float, rest: Floats, nines: bool) -> bool:
    if len(rest) < 3 or (low := rest.min()) == (high := rest.max()):
        return False
    distinct = np.unique(rest[:: 1 + len(rest) // 5000])
    if code > high:
        prices = len(distinct) > 2 and (distinct // 1 % 10 == 9).mean() > 0.5  # 199, 299, 999
        return bool(code > 0 and code > 2 * high and not prices)
    if code > 0:
        return False
    if (
        low >= 0 and len(distinct) > 2
    ):  # among amounts that are never negative, a clear step will do
        step = np.diff(distinct[:11]).mean()
        return bool(low - code > (2 if nines else 5) * step)
    return bool(low - code > (1 if nines else 2) * (high - low))
