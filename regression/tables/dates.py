"""Text to dates (as days since 1970) and to times (1:30 is 1.5)."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from regression.checks import Floats
from regression.inputs import MONTHS, SECONDS_IN_A_DAY

ORDERS = {"dmy": "day", "mdy": "month"}  # -> what comes first

_MONTH = {
    **{name[:letters].lower(): k for k, name in enumerate(MONTHS, 1) for letters in (3, 4, 9)},
    **{f"q{quarter}": 3 * quarter - 2 for quarter in (1, 2, 3, 4)},
}
_NAME, _YEAR = rf"(?P<m>{'|'.join(_MONTH)})\.?", r"(?P<y>\d{4}|\d\d)"
_CLOCK = r"(?P<H>\d{1,6}):(?P<M>[0-5]\d(?:[.,]\d+)?)(?::(?P<S>[0-5]\d(?:[.,]\d+)?))? ?(?P<P>[ap]m)?"
# A date may follow its weekday, and be followed by a time, whose zone is passed over.
_AROUND = (
    r"^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?(?:{})"
    rf"(?:(?:t|,? +){_CLOCK.replace('{', '{{').replace('}', '}}')} ?(?:z|utc|gmt|[-+]\d\d:?\d*)?)?$"
)
_DATES = [
    _AROUND.format(form)
    for form in (
        r"(?P<a>\d\d?)[-/._] ?(?P<b>\d\d?)[-/._] ?" + _YEAR,  # day and month, in either order
        r"(?P<y>\d{4})[-/._](?P<m>\d\d?)(?:[-/._](?P<d>\d\d?))?",
        r"(?P<m>\d\d?)[-/](?P<y>\d{4})",
        rf"(?P<d>\d\d?)(?:st|nd|rd|th|\.)?[-/ ]?{_NAME}[-/, ]*{_YEAR}",
        rf"{_NAME}[-/ ](?P<d>\d\d?)(?:st|nd|rd|th)?[-/, ]+{_YEAR}",
        rf"{_NAME}[-/ ]+{_YEAR}",
        rf"(?P<y>\d{{4}})[-/ ]?{_NAME}(?:[-/ ](?P<d>\d\d?))?",
    )
]
_ANY_DATE = re.compile(re.sub(r"\?P<\w>", "?:", "|".join(_DATES)), re.ASCII | re.IGNORECASE)
_TIME = re.compile(_CLOCK, re.ASCII | re.IGNORECASE)


def is_date(cell: str) -> bool:
    return _ANY_DATE.match(cell.strip()) is not None


def is_time(cell: str) -> bool:
    return _TIME.fullmatch(cell.strip()) is not None


def read_dates(
    cells: pa.ChunkedArray, order: str | None, day_first: bool
) -> tuple[Floats, str, int | None]:
    """Days since 1970; the order taken; and, if the cells do not settle it, a row that shows that.

    A day above 12 settles the order. Failing that, the order that spaces the dates more evenly
    is taken, and failing that, `day_first` decides.
    """
    try:
        pc.cast(cells[:200], pa.timestamp("s"))  # a failed cast is slow to give up
        seconds = pc.cast(cells, pa.timestamp("s")).to_numpy().astype(float)
        return seconds / SECONDS_IN_A_DAY, order or "", None
    except pa.ArrowInvalid:
        encoded = cells.combine_chunks().dictionary_encode()
    parts, rows = _parts(encoded.dictionary, _DATES), encoded.indices.to_numpy()
    a, b = parts["a"], parts["b"]
    days = {
        "dmy": _days(parts, np.fmax(parts["m"], b), np.fmax(parts["d"], a)),
        "mdy": _days(parts, np.fmax(parts["m"], a), np.fmax(parts["d"], b)),
    }
    if order or np.isnan(a).all():
        return days[order or "dmy"][rows], order or "", None
    usual = "dmy" if day_first or "." in encoded.dictionary[int(np.nanargmax(a))].as_py() else "mdy"
    failed = {key: int(np.isnan(days[key]).sum()) for key in days}
    order = min(days, key=lambda key: (failed[key], _unevenness(days[key]), key != usual))
    two_ways = (np.abs(days["dmy"] - days["mdy"]) > 0)[rows]
    settled = failed["dmy"] != failed["mdy"] and not ((a > 12).any() and (b > 12).any())
    unclear = None if settled or not two_ways.any() else int(two_ways.argmax())
    return days[order][rows], order if settled or unclear is not None else "", unclear


def read_times(cells: pa.ChunkedArray, seconds_in_a_unit: int) -> Floats:
    """In the unit of the first of two parts, be they hours and minutes or minutes and seconds."""
    parts = _parts(cells.combine_chunks(), [f"^{_CLOCK}$"])
    two_parts = np.isnan(parts["S"])
    return _seconds(parts) / np.where(two_parts, 3600, seconds_in_a_unit)


def _parts(cells: pa.Array, patterns: list[str]) -> dict[str, Floats]:
    """The named groups of the first pattern that each cell fits, as numbers; NaN where absent."""
    text, rows = pc.utf8_lower(pc.utf8_trim_whitespace(cells)), np.arange(len(cells))
    parts = {name: np.full(len(cells), np.nan) for name in "abymdHMSP"}
    known = _MONTH | {"am": 0, "pm": 12, "": np.nan}
    for pattern in patterns:
        found = pc.extract_regex(text, pattern)
        fits = np.array(found.is_valid(), bool)
        for group, matched in zip(found.type, found.filter(fits).flatten(), strict=True):
            encoded = matched.dictionary_encode()
            words = encoded.dictionary.to_pylist()
            values = np.array([known.get(w, w.replace(",", ".")) for w in words], float)
            parts[group.name][rows[fits]] = values[encoded.indices.to_numpy()]
        text, rows = text.filter(~fits), rows[~fits]
    return parts


def _seconds(parts: dict[str, Floats]) -> Floats:
    hours = np.where(np.isnan(parts["P"]), parts["H"], parts["H"] % 12 + parts["P"])
    return 3600 * hours + 60 * parts["M"] + np.nan_to_num(parts["S"])


def _days(parts: dict[str, Floats], month: Floats, day: Floats) -> Floats:
    year, day = parts["y"], np.nan_to_num(day, nan=1)
    year = np.where(year < 100, year + np.where(year < 69, 2000, 1900), year)  # as POSIX has it
    months = np.nan_to_num(12 * (year - 1970) + month - 1).astype(int).astype("datetime64[M]")
    first, following = (m.astype("datetime64[D]").astype(float) for m in (months, months + 1))
    real = (month >= 1) & (month <= 12) & (day >= 1) & (day <= following - first)
    time = np.nan_to_num(_seconds(parts)) / SECONDS_IN_A_DAY
    return np.where(real, first + day - 1 + time, np.nan)


def _unevenness(days: Floats) -> int:
    """The number of steps between successive dates that are over twice the usual one."""
    steps = np.diff(np.unique(days[~np.isnan(days)] // 1))
    return int((steps > 2 * np.median(steps)).sum()) if len(steps) > 11 else 0
