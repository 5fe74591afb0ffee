"""Decimal commas in a file that is also cut at commas: 8,5,17,4 may be 8.5 and 17.4."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from regression.concerns import Concern, Remedy
from regression.tables.numbers import as_float
from regression.tables.table import Reading

Texts = list[pa.ChunkedArray]


def rejoin(
    names: list[str], texts: Texts, reading: Reading
) -> tuple[list[str], Texts, list[Concern]]:
    """Joins the pairs if the header names just half of the columns, or the user says so."""
    named = [name for name in names if name]
    spills = all(names[: len(named)]) and len(named) < len(names) <= (2 * len(named) or 500)
    if reading.separator != "comma" or reading.decimal == "point" or not spills:
        return names, texts, []
    fraction = r"^\d{0,9}$" if len(texts) == 2 else r"^\d{1,9}$"
    paired = len(texts) % 2 == 0 and len(named) in (0, len(texts) // 2)
    paired = paired and _all(texts[::2], r"^-?\d{1,15}$") and _all(texts[1::2], fraction)
    pairs = range(0, len(texts) * paired, 2)
    if paired and reading.decimal == "comma":
        return names[: len(pairs)], [_joined(texts, j) for j in pairs], []

    cells = [text[0].as_py().strip() for text in texts]
    row, as_pairs = ",".join(cells), " and ".join(".".join(cells[j : j + 2]) for j in pairs)
    remedy = Remedy("Every comma separates two columns", {"decimal": "point"})
    if paired and named:
        sentence = f"The header names half of the columns, so {row} was read as {as_pairs}."
        names, texts = named, [_joined(texts, j) for j in pairs]
    elif named and _all(texts, r"^(-?\d+)?$"):  # some were cut, but which is unknown
        sentence = (
            f"Rows such as {row} have more cells than the header has names, so decimal commas may "
            "have cut numbers in two. If so, save the file with semicolons between the cells."
        )
    elif paired and len(texts) <= 6 and _all(texts[1::2], r"^\d{0,3}$") and _unrelated(*texts[:2]):
        sentence = f"{row} was read as {len(texts)} whole numbers, but may be {as_pairs}"
        if len(pairs) == 1:
            sentence += ": then the file has only one column, and there is nothing to fit."
        else:
            sentence += ", written with decimal commas."
            remedy = Remedy("The decimal mark is a comma", {"decimal": "comma"})
    else:
        return names, texts, []
    return names, texts, [Concern("number_format", sentence, remedy)]


def _joined(texts: Texts, j: int) -> pa.ChunkedArray:
    return pc.binary_join_element_wise(texts[j], texts[j + 1], ".")


def _unrelated(before: pa.ChunkedArray, after: pa.ChunkedArray) -> bool:
    """Digits after a comma do not follow from those before it, which are no mere count."""
    whole, digits = (np.nan_to_num([*map(as_float, t[:200].to_pylist())]) for t in (before, after))
    if len(whole) < 3 or not np.ptp(np.diff(whole)) or not np.ptp(digits):
        return False
    return bool(np.corrcoef(whole, digits)[0, 1] ** 2 * len(whole) < 6)


def _all(texts: Texts, pattern: str) -> bool:
    parts = (part for text in texts for part in (text[:20], text))
    return all(pc.all(pc.match_substring_regex(part, pattern)).as_py() for part in parts)
