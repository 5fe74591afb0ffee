"""Text to numbers. A format is decided for a whole column, never cell by cell."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from regression.checks import LARGEST, Flags, Floats

DECIMALS = {"point": ".", "comma": ","}

# What stands for "no value" anywhere; and what does so only among numbers, since "None" or "-"
# can be the name of a class.
NO_LABEL = r"|na|n/a|nan|<na>|null|\?|\*{3,}|#(n/a|div/0!|value!|ref!|name\?|num!|null!)"
NO_NUMBER = NO_LABEL + r"|none|n\.a\.|missing|[-+]?inf(inity)?|[-–—.*?]+"

_POWER = "[¹²³⁰⁴-⁹]"  # left alone, normalising would turn 10² into 102
_SIGNS = r"(?:R|US|A|C|NZ|HK)?\$|[€£¥₹₩₽¢%]"
# Each step rewrites one way of dressing a number, and leaves other text as it is.
_UNDRESS = [
    ("[−–]", "-"),
    (rf" ?(?:{_SIGNS}) ?", ""),
    (r"^\(([\d.,' ’]+)\)$", r"-\1"),
    (r"^([\d.,' ’]+)-$", r"-\1"),
    (r"(\d)[ '’](\d{3})\b", r"\1\2"),
    (r"(\d)[ '’](\d{3})\b", r"\1\2"),  # again, for the groups that overlap in 1 234 567
]


def _grammar(decimal: str, group: str) -> str:
    digits = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{group}]\d{{2,3}})*[{group}]\d{{3}})"
    return rf"^[-+]?(?:{digits}(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?$"


_GRAMMAR = {"point": _grammar(".", ","), "comma": _grammar(",", ".")}
_EITHER_WAY = r"^[-+]?[1-9]\d{0,2}[.,]\d{3}$"  # 1,234 is a thousand and more, or a little over 1
_HUNDREDS = r"^[-+]?(\d{3}|\d+[.,]\d{2,3}[.,])"
_ANY_NUMBER = re.compile("|".join(_GRAMMAR.values()), re.ASCII)
_NO_NUMBER = re.compile(NO_NUMBER, re.IGNORECASE)


def is_gap(cell: str) -> bool:
    return _NO_NUMBER.fullmatch(cell.strip()) is not None


def is_number(cell: str) -> bool:
    """Whether one cell is a number in any format."""
    if _ANY_NUMBER.match(cell):
        return True
    if not any(map(str.isdigit, cell[:60])):  # most words need no more work
        return False
    cell = unicodedata.normalize("NFKC", re.sub(_POWER, "^", cell[:60])).strip()
    for pattern, replacement in _UNDRESS:
        cell = re.sub(pattern, replacement, cell)
    return _ANY_NUMBER.match(cell) is not None


def as_float(text: str) -> float:
    """A number as a user types it, with either decimal mark; NaN if it is none."""
    try:
        return float(text.replace("−", "-").replace(",", "."))
    except ValueError:
        return np.nan


@dataclass(frozen=True, eq=False)
class Survey:
    """What one column says about its own format."""

    cells: pa.ChunkedArray  # without currency signs, spaces and the like
    plain: Floats | None  # the values, if every cell is written as a program would write it
    votes: dict[str, int]  # for each decimal mark, the cells that can be read only with it
    unclear: str | None  # a cell that can be read both ways
    signs: list[str]  # the currency and percent signs in use; "" for numbers with none

    @property
    def verdict(self) -> str | None:
        return max(self.votes, key=self.votes.__getitem__) if any(self.votes.values()) else None

    def values(self, decimal: str) -> Floats:
        """NaN where a cell is not a number in this format."""
        values = self.plain if decimal == "point" or not self.unclear else None
        if values is None:
            text = pc.if_else(_matches(self.cells, _GRAMMAR[decimal]), self.cells, None)
            text = pc.replace_substring(text, "," if decimal == "point" else ".", "")
            values = _cast(pc.replace_substring(text, ",", ".") if decimal == "comma" else text)
        if np.fmin.reduce(values) < -LARGEST or np.fmax.reduce(values) > LARGEST:
            return np.where(np.abs(values) <= LARGEST, values, np.nan)
        return values


def survey(cells: pa.ChunkedArray) -> Survey:
    if (plain := _plain(cells)) is not None:
        # The first cell like 1.5 settles it, and it is usually near the top.
        for part in (cells[:200], cells):
            dotted = pc.filter(part, pc.match_substring(part, "."))
            if not pc.all(_matches(dotted, _EITHER_WAY), min_count=0).as_py():
                return Survey(cells, plain, {"point": 1}, None, [])
        return Survey(cells, plain, {}, dotted[0].as_py() if len(dotted) else None, [])

    cells = pc.utf8_trim_whitespace(cells)
    point, comma = (_matches(cells, grammar) for grammar in _GRAMMAR.values())
    signs = []
    if (odd := ~(point | comma)).any():  # only the cells that are not yet numbers need the work
        bare = pc.replace_substring_regex(pc.filter(cells, odd), _POWER, "^")
        dressed = bare = pc.utf8_trim_whitespace(pc.utf8_normalize(bare, "NFKC"))
        for pattern, replacement in _UNDRESS:
            bare = pc.replace_substring_regex(bare, pattern, replacement)
        point[odd], comma[odd] = (_matches(bare, grammar) for grammar in _GRAMMAR.values())
        cells = pc.replace_with_mask(cells, pa.array(odd), bare.combine_chunks())
        found = pc.extract_regex(pc.filter(dressed, (point | comma)[odd]), f"(?P<sign>{_SIGNS})")
        signs = [sign or "" for sign in pc.unique(pc.struct_field(found, 0)).to_pylist()]
        signs = sorted({*signs, *([] if odd.all() else [""])})
    votes = {"point": int((point & ~comma).sum()), "comma": int((comma & ~point).sum())}
    # Beside 2,5 alone, 1.125 is as likely a slip of the finger as a thousand and more.
    either = _matches(cells, _EITHER_WAY)
    if any(votes.values()):
        other_mark = "," if votes["point"] >= votes["comma"] else r"\."
        either &= not _matches(cells, _HUNDREDS).any() and _matches(cells, other_mark)
    unclear = pc.filter(cells, either)
    return Survey(cells, None, votes, unclear[0].as_py() if len(unclear) else None, signs)


def choose_decimals(
    surveys: Sequence[Survey], separator: str | None, chosen: str | None
) -> list[tuple[str, bool]]:
    """Each column's decimal mark, and whether the other mark would have been as reasonable.

    A column that cannot tell follows the user's choice, else the other columns, else the
    separator. A workbook (no separator) stores its numbers with a point.
    """
    evidence = {column.verdict for column in surveys} - {None}
    agreed = next(iter(evidence)) if len(evidence) == 1 else None
    usual = agreed or ("comma" if separator == "semicolon" else "point")

    def choose(column: Survey) -> tuple[str, bool]:
        if chosen and (column.unclear or column.votes.get(chosen)):
            return chosen, False
        if not column.unclear:
            return column.verdict or agreed or "point", False
        if "." in column.unclear and not separator:
            return "point", False
        if column.verdict:
            return column.verdict, True
        if "." in column.unclear:  # a point for thousands is always worth a word
            return usual, usual == "comma" or (not agreed and separator == "tab")
        return usual, not agreed

    return [choose(column) for column in surveys]


def _plain(cells: pa.ChunkedArray) -> Floats | None:
    try:
        for part in (cells[:200], cells):  # a failed cast is slow to give up, so try a few first
            gaps = pc.or_(pc.equal(part, ""), pc.equal(part, "NA"))
            values = _cast(pc.if_else(gaps, None, part) if pc.any(gaps).as_py() else part)
    except pa.ArrowInvalid:
        return None
    return values


def _cast(cells: pa.ChunkedArray) -> Floats:
    return pc.cast(cells, pa.float64()).to_numpy()


def _matches(cells: pa.ChunkedArray, pattern: str) -> Flags:
    return np.array(pc.match_substring_regex(cells, pattern), dtype=bool)
