"""A `Sheet` as HTML, for the pages and the report. Every cell is escaped."""

from html import escape

from regression.explain.sheet import Sheet

MOST_ROWS, MOST_COLUMNS = 1000, 60
LONG_CELL = 22  # characters: a column of longer text is kept wide enough to read


def as_html(sheet: Sheet, note: str = "", *, short: bool = False) -> tuple[str, list[str]]:
    """The table with an empty body, and the rows that go in it."""
    fields = sheet.fields[:MOST_COLUMNS]
    rows = Sheet(sheet.title, fields).rows(MOST_ROWS)
    if len(sheet) > len(rows):
        note += f" The first {len(rows):,} of {len(sheet):,} rows are shown; a download has all."
    if len(sheet.fields) > len(fields):
        note += f" The first {len(fields)} of {len(sheet.fields)} columns are shown."

    longest = [max((len(row[j]) for row in rows), default=0) for j in range(len(fields))]
    sides = [
        f' class="text{" prose" * (length > LONG_CELL)}"' if field.is_text else ""
        for field, length in zip(fields, longest, strict=True)
    ]
    names = (f"<th{side}>{_heading(f.name)}</th>" for side, f in zip(sides, fields, strict=True))
    title = escape(sheet.title)
    shell = (
        f'<figure class="sheet{" short" * short}"><figcaption>{title}</figcaption>'
        f'<div tabindex="0" role="group" aria-label="{title}">'
        f"<table><thead><tr>{''.join(names)}</tr></thead><tbody></tbody></table></div>"
        f'<p class="quiet">{escape(note)}</p></figure>'
    )
    template = "<tr{}>" + "".join(f"<td{side}>{{}}</td>" for side in sides) + "</tr>"
    marks = [False] * len(rows) if sheet.marked is None else sheet.marked[: len(rows)].tolist()
    return shell, [
        template.format(" class=marked" * mark, *map(escape, row))
        for row, mark in zip(rows, marks, strict=True)
    ]


def _heading(name: str) -> str:
    """A name such as bill_length_mm may wrap, which leaves room for the columns after it."""
    return escape(name).replace("_", "_<wbr>")
