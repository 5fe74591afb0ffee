"""Decimal commas in a file that is also cut at commas: 8,5,17,4 may be 8.5 and 17.4."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from regression.concerns import Concern, Remedy
from regression.tables.table import Reading

Texts = list[pa.ChunkedArray]


def rejoin(
    names: list[str], texts: Texts, reading: Reading
) -> tuple[list[str], Texts, list[Concern]]:
    """Joins the pairs if the header names just half of the columns, or the user says so."""
    half, named = len(texts) // 2, [name for name in names if name]
    open_question = reading.separator == "comma" and reading.decimal != "point"
    if not open_question or len(named) == len(names) or any(names[len(named) :]):
        return names, texts, []
    row = ",".join(text[0].as_py().strip() for text in texts)
    if len(named) not in (0, half) or len(texts) % 2 or not _could_be_pairs(texts):
        return names, texts, _uneven(named, texts, row)

    joined = [pc.binary_join_element_wise(*texts[j : j + 2], ".") for j in range(0, 2 * half, 2)]
    as_pairs = " and ".join(text[0].as_py() for text in joined)
    if reading.decimal == "comma":
        return names[:half], joined, []
    if named:
        sentence = f"The header names half of the columns, so {row} was read as {as_pairs}."
        remedy = Remedy("Every comma separates two columns", {"decimal": "point"})
        return named, joined, [Concern("number_format", sentence, remedy)]
    if not _look_like_fractions(texts):
        return names, texts, []
    sentence = f"{row} was read as {len(texts)} whole numbers, but may be {as_pairs}"
    if half == 1:
        sentence += ": then the file has only one column, and there is nothing to fit."
        remedy = Remedy("They are two columns", {"decimal": "point"})
    else:
        sentence += ", written with decimal commas."
        remedy = Remedy("The decimal mark is a comma", {"decimal": "comma"})
    return names, texts, [Concern("number_format", sentence, remedy)]


def _uneven(named: list[str], texts: Texts, row: str) -> list[Concern]:
    """Whole numbers that spill past the header: some were cut, but which is unknown."""
    if not named or len(texts) > 2 * len(named) or not all(_all(t, r"^(-?\d+)?$") for t in texts):
        return []
    sentence = (
        f"Rows such as {row} have more cells than the header has names, so decimal commas may "
        "have cut numbers in two. If so, save the file with semicolons between the cells."
    )
    remedy = Remedy("Every comma separates two columns", {"decimal": "point"})
    return [Concern("number_format", sentence, remedy)]


def _could_be_pairs(texts: Texts) -> bool:
    return all(
        _all(text, r"^\d{1,9}$" if j % 2 else r"^-?\d{1,15}$") for j, text in enumerate(texts)
    )


def _look_like_fractions(texts: Texts) -> bool:
    """Digits after a comma are few, and unrelated to what is before it, which is no mere count."""
    if len(texts) > 6 or not all(_all(text, r"^\d\d?$") for text in texts[1::2]):
        return False
    whole, digits = (np.array(text[:200].to_pylist(), float) for text in texts[:2])
    if len(whole) < 3 or not np.ptp(np.diff(whole)) or not np.ptp(digits):
        return False
    return bool(np.corrcoef(whole, digits)[0, 1] ** 2 * len(whole) < 6)


def _all(text: pa.ChunkedArray, pattern: str) -> bool:
    return all(
        pc.all(pc.match_substring_regex(part, pattern)).as_py() for part in (text[:20], text)
    )
