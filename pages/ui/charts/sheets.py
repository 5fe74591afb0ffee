"""A `Sheet` as HTML, for the pages and the report. Every cell is escaped."""

from html import escape

from regression.explain.sheet import Sheet

MOST_ROWS, MOST_COLUMNS = 1000, 60
LONG_CELL = 22  # characters: a column of longer text is kept wide enough to read


def as_html(sheet: Sheet, note: str = "", *, short: bool = False) -> tuple[str, list[str]]:
    """The table with an empty body, and the rows that go in it."""
    fields = sheet.fields[:MOST_COLUMNS]
    columns, shown = [field.texts(MOST_ROWS) for field in fields], min(len(sheet), MOST_ROWS)
    if len(sheet) > shown:
        note += f" The first {shown:,} of {len(sheet):,} rows are shown; a download has all."
    if len(sheet.fields) > len(fields):
        note += f" The first {len(fields)} of {len(sheet.fields)} columns are shown."

    sides = [_side(cells) if f.is_text else "" for f, cells in zip(fields, columns, strict=True)]
    names = (f"<th{side}>{_heading(f.name)}</th>" for side, f in zip(sides, fields, strict=True))
    title = escape(sheet.title)
    shell = (
        f'<figure class="sheet{" short" * short}"><figcaption>{title}</figcaption>'
        f'<div tabindex="0" role="group" aria-label="{title}">'
        f"<table><thead><tr>{''.join(names)}</tr></thead><tbody></tbody></table></div>"
        f'<p class="quiet">{escape(note)}</p></figure>'
    )
    template = "<tr{}>" + "".join(f"<td{side}>{{}}</td>" for side in sides) + "</tr>"
    marked = [False] * shown if sheet.marked is None else sheet.marked[:shown].tolist()
    marks = [" class=marked" * mark for mark in marked]
    return shell, list(map(template.format, marks, *map(_escaped, columns)))


def _side(cells: list[str]) -> str:
    return f' class="text{" prose" * (max(map(len, cells), default=0) > LONG_CELL)}"'


def _escaped(cells: list[str]) -> list[str]:
    """One look at the whole column usually shows that there is nothing to escape."""
    together = "".join(cells)
    return cells if escape(together) == together else list(map(escape, cells))


def _heading(name: str) -> str:
    """A name such as bill_length_mm may wrap, which leaves room for the columns after it."""
    return escape(name).replace("_", "_<wbr>")
