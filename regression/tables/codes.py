"""Codes for a missing value: -999, -200, or 99 on a scale of 1 to 5.

A code has a telling shape, is its column's least or greatest value, and lies far from the rest.
"""

import re

import numpy as np

from regression.checks import Floats
from regression.tables.table import Column

_NINES = re.compile(r"-?(9{2,}(\.9+)?|9\.99+)|-?3276[78]|65535")
_OTHERS = re.compile(r"-?(9+[78]|7{2,}|8{2,})|-[1-9](00+)?")


def missing_codes(column: Column, summary_rows: list[int]) -> tuple[float, ...]:
    if column.kind != "numbers" or column.form.clock or len(column.values) - len(summary_rows) < 4:
        return ()
    values = np.delete(column.values, summary_rows) if summary_rows else column.values
    low = _codes_at_the_end(values, np.fmin)
    return *low, *_codes_at_the_end(values[~np.isin(values, low)] if low else values, np.fmax)


def _codes_at_the_end(rest: Floats, extreme: np.ufunc) -> list[float]:
    """A survey may have several, such as 98 for "refused" and 99 for "unknown"."""
    peeled: list[float] = []
    codes = doubt = 0
    while len(peeled) < 4 and len(rest):
        text = f"{(value := float(extreme.reduce(rest))):.12g}"
        if not (nines := _NINES.fullmatch(text)) and not _OTHERS.fullmatch(text):
            break
        repeated = int(np.count_nonzero(rest == value)) > 1
        rest = rest[(rest != value) & ~np.isnan(rest)]
        doubt = min(doubt if len(peeled) > codes else 2, 2 - bool(nines) - repeated)
        peeled.append(value)
        if (doubt < 2 or value == -1 or value <= -100) and _is_far(value, rest, doubt):
            codes = len(peeled)
    return peeled[:codes]


def _is_far(code: float, rest: Floats, doubt: int) -> bool:
    """`doubt` is 0 for repeated nines, 1 for a value that is one or the other, 2 for neither."""
    if len(rest) < 3 or (low := rest.min()) == (high := rest.max()):
        return False
    distinct = np.unique(rest[:: 1 + len(rest) // 5000])
    if code > high:
        prices = len(distinct) > 2 and (distinct // 1 % 10 == 9).mean() > 0.5  # 199, 299, 999
        return bool(code > max(2 * high, high + 2 * doubt * (high - low), 0) and not prices)
    if code < 0 <= low and len(distinct) > 2 and (doubt < 2 or code < -1):
        # Among amounts that are never negative, a clear step will do.
        return bool(low - code > (2 + 2 * doubt) * np.diff(distinct[:11]).mean())
    return bool(code < 0 and low - code > (1 if low > 0 or code < -98 else 3) * (high - low))
