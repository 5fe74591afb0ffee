"""From a file to its text, and the separator between its cells."""

import os
import re
from pathlib import Path
from statistics import mode

import charset_normalizer

from regression import limits
from regression.checks import InputError
from regression.concerns import Concern, Remedy
from regression.tables.dates import is_date, is_time
from regression.tables.numbers import is_number

# In order of preference: a tab or semicolon is rarely there by accident; a comma or space often is.
SEPARATORS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": " "}
NOT_TABLES = {
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"RIFF": "a picture or a recording",
    b"\x1f\x8b": "a compressed archive",
    b"{\\rtf": "a rich-text document",
}
OTHER_ENCODINGS = [
    "cp1250",
    "cp1251",
    "cp1253",
    "cp1255",
    "cp1256",
    "cp932",
    "gb18030",
    "big5",
    "cp949",
]
WAY_OUT = "save the table as CSV or .xlsx and try again"

File = str | os.PathLike[str] | bytes


def load(source: File) -> bytes:
    if isinstance(source, bytes | bytearray):
        data = bytes(source)
    else:
        try:
            with Path(source).open("rb") as file:
                data = file.read(limits.FILE_BYTES + 1)
        except (OSError, TypeError, ValueError) as error:
            cause = getattr(error, "strerror", None) or "it is not a file name"
            raise InputError(f"Cannot open “{source!s:.200}”: {cause}; check the path.") from None
    if len(data) > limits.FILE_BYTES:
        raise InputError(
            f"The file is larger than the limit of {limits.FILE_BYTES / 1e6:.0f} MB; "
            "keep fewer rows or columns."
        )
    for signature, kind in NOT_TABLES.items():
        if data.startswith(signature):
            raise InputError(f"This file is {kind}, not a table; {WAY_OUT}.")
    return data


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, with every line ending in a plain newline, and its encoding."""
    if encoding:
        try:
            text = data.decode(encoding).encode().decode()  # some codecs let invalid text through
        except (LookupError, ValueError):
            raise InputError(
                f"The file cannot be read as “{encoding}”; choose another encoding, such as utf-8."
            ) from None
    else:
        # An unlimited guess garbles short Western headers, and a table of numbers looks like
        # noise to the default threshold.
        matches = charset_normalizer.from_bytes(
            data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=100
        )
        match = min(matches, key=lambda m: m.encoding == "cp1252", default=None)  # it fits anything
        encoding = match.encoding.replace("_", "-") if match else "latin-1"
        text = str(match) if match else data.decode(encoding)

    head = text[:4096]
    if len(re.findall("[\0-\x08\x0e-\x1a]", head)) > 2 + len(head) / 20:
        raise InputError(f"This file is not readable text; name its encoding, or {WAY_OUT}.")
    if re.match(r'\s*(<[!?a-zA-Z][^\n]*>\s*<|[\[{]\s*[\[{]|\{\s*")', head):
        raise InputError(f"This file is a web page, XML or JSON, not a table; {WAY_OUT}.")
    for stray, meant in (("\r\n", "\n"), ("\r", "\n"), ("\0", ""), ("\x1a", "")):
        if stray[0] in text:  # looking is much quicker than replacing
            text = text.replace(stray, meant)
    return text.removeprefix("\ufeff"), encoding


def doubt_encoding(data: bytes, text: str, encoding: str) -> list[Concern]:
    """Any bytes can be read as Western text, so its letters are only an assumption."""
    if encoding.startswith("utf") or not (
        word := re.search(r"\w{0,20}[^\0-\x7f\xa0°²³µ£€–-”]\w{0,20}", text[:200_000])
    ):
        return []
    remedy = Remedy("It reads correctly", {"encoding": encoding})
    if re.search(r"[^\0-\x7f]{3}|[\x80-\x9f]|[³¹¿¾][a-z]", text[:200_000]):  # as in no Western word
        lines = b"\n".join(line for line in data[:200_000].splitlines() if not line.isascii())
        likely = ["cp1250"] if re.search("[a-z]{2}", word[0]) else OTHER_ENCODINGS
        if other := charset_normalizer.from_bytes(lines, cp_isolation=likely).best():
            remedy = Remedy(f"Read it as {other.encoding}", {"encoding": other.encoding})
    sentence = (
        f"The file is not Unicode, so its text was assumed to be Western ({encoding}), as in "
        f"“{word[0]}”. If that is garbled, choose another encoding."
    )
    return [Concern("encoding", sentence, remedy)]


def find_separator(text: str) -> str:
    """The name of the separator that cuts a sample into the most regular rows of numbers."""
    lines = [line for line in text[:200_000].split("\n", 400)[:400] if line.strip()]
    lines = [line for line in lines if not line.startswith("# ")] or lines
    # Titles sit at the top and notes at the bottom, so the sample comes from between them.
    middle = lines[len(lines) // 3 : len(lines) - len(lines) // 6][:30]
    sample = re.sub('"([^"]*)"', lambda m: "0" if is_number(m[1]) else "a", "\n".join(middle))
    merits = {
        name: _merit([line[:600] for line in sample.split("\n")], mark)
        for name, mark in SEPARATORS.items()
        if 2 * sum(mark in line for line in sample.split("\n")) > sample.count("\n") + 1
    }
    if "comma" in merits and _commas_are_decimal(lines[:3] + middle):
        del merits["comma"]
    best = max(merits.values(), default=0)
    return next((name for name, merit in merits.items() if merit >= best / 3), "semicolon")


def _merit(lines: list[str], mark: str) -> float:
    """Numbers count for a separator, and cells that another would cut into numbers against it."""
    rows = [line.split(None if mark == " " else mark) for line in lines]
    width = mode(map(len, rows))
    regular = [row for row in rows if len(row) == width]
    cells = [cell.strip() for row in regular[:10] for cell in row]
    rest = [cell for cell in cells if not (is_number(cell) or is_date(cell) or is_time(cell))]
    pieces = [re.split(r"[\t;|,]+|\s+" if mark == "\t" else r"[\t;|,]+", cell) for cell in rest]
    uncut = sum(len(parts) > 1 and all(map(is_number, parts[-2:])) for parts in pieces)
    per_row = (len(cells) - len(rest) - uncut) / len(regular[:10])
    return len(regular) / len(rows) * max(per_row + 0.5, 0.1)


def _commas_are_decimal(lines: list[str]) -> bool:
    """ "1,5 2,5" is two numbers, not three; and "1,5" under a single name is one, not two."""
    inside = all(is_number(word) for line in lines for word in line[:600].split() if "," in word)
    return inside and ("," not in lines[0] or len(lines[0].split()) > 1)
