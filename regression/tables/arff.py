"""Weka's .arff files, rewritten line for line as CSV."""

import csv
import io
import re

from regression.checks import InputError

_RELATION = re.compile(r"\s*(%.*\n\s*)*+@relation\b", re.IGNORECASE)
_DATA = re.compile(r"^[ \t]*@data\b.*\n?", re.IGNORECASE | re.MULTILINE)
_ATTRIBUTE = re.compile(
    r"""^[ \t]*@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+))""", re.IGNORECASE | re.MULTILINE
)


def as_csv(text: str) -> tuple[str, int] | None:
    """The text with a header in place of "@data", and that line's number. None if it is no ARFF."""
    if not _RELATION.match(text) or not (data := _DATA.search(text)):
        return None
    top, body = text[: data.start()], re.sub(r"(?m)^[ \t]*%.*", "", text[data.end() :])
    if body.lstrip().startswith("{"):
        raise InputError("This .arff file is in the sparse form; save it from Weka as CSV.")
    file = io.StringIO()
    file.write("\n" * top.count("\n"))
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow("".join(forms) for forms in _ATTRIBUTE.findall(top))
    for line in io.StringIO(body):
        if "'" in line and '"' not in line and len(line) < csv.field_size_limit():
            cells = csv.reader(
                [line.strip()], quotechar="'", escapechar="\\", skipinitialspace=True
            )
            writer.writerows(cells)
        else:
            file.write(line)
    return file.getvalue(), top.count("\n") + 1
