"""Taking a result away: CSV files, the report and the command. Files are built only on click."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import streamlit as st

from pages.server import assets, budget
from pages.ui import browser, command, frame, text
from pages.ui.charts import plots
from pages.ui.charts.sheets import as_html
from pages.ui.data.source import Source
from regression.concerns import Concern
from regression.explain.rows import left_out, unused_columns
from regression.explain.sheet import Sheet
from regression.explain.spreadsheet import to_csv
from regression.formats import quoted
from regression.tables import Selection

Block = str | Sheet | plots.Figure


def csv_button(label: str, name: str, build: Callable[[], Sheet]) -> None:
    def file() -> bytes:
        with budget.claims():
            sheet = build()
            budget.claim(budget.for_writing(len(sheet) * len(sheet.fields)))
            return to_csv(sheet)

    _button(label, f"{name}.csv", "text/csv", file)


def check_room(cells: int) -> None:
    """Of a download that is refused, Streamlit says only that it failed. So say why beforehand."""
    try:
        with frame.waiting("Making room", cells, budget.for_writing(cells)):
            pass
    except budget.Full as full:
        text.notice(f"There is no room now to download every row. {full}")


def _button(label: str, file: str, mime: str, build: Callable[[], Any]) -> None:
    st.download_button(label, build, file, mime, on_click="ignore", icon=":material/download:")


def take_away(
    source: Source,
    name: str,
    report: Callable[[], str],
    sheets: Mapping[str, Callable[[], Sheet]],
    words: Sequence[str],
) -> None:
    """`words` are the command's name and its flags, but for those that choose the table."""
    with st.container(horizontal=True):
        _button("Report (HTML)", f"{name}_report.html", "text/html", report)
        for title, build in sheets.items():
            csv_button(f"{title} (CSV)", title.lower().replace(" ", "_").replace("-", "_"), build)
    command.show([words[0], *source.flags, *words[1:]])
    if source.upload:
        text.quiet(
            "Run it in the folder that holds your file. A link cannot share this result: an upload "
            "is never part of one."
        )
    else:
        text.quiet("The address in your browser holds every setting: copy it to share this page.")


def report(
    title: str,
    data: Selection,
    verdict: str,
    blocks: Sequence[Block],
    how: str,
    concerns: Sequence[Concern],
    checked: str,
) -> str:
    """One HTML file that needs no network. The concerns and checks are those on the page."""
    import jinja2  # slow to import, and only a click needs it

    doubts = [f"Take care: {concern.sentence}" for concern in concerns]
    notes = filter(
        None, [*(doubts or [checked]), *data.notes, unused_columns(data), *_choices(data)]
    )
    dropped: Block = left_out(data) if data.rows_dropped else "No row was left out."
    template = jinja2.Template(browser.asset("charts/web/report.html"), autoescape=True)
    return template.render(
        title=title,
        verdict=verdict,
        blocks=[_rendered(block) for block in (*notes, *blocks, dropped)],
        methods=how,
        css=browser.asset("charts/web/sheet.css"),
        plotly=assets.PLOTLY.read_text(encoding="utf-8"),
    )


def _choices(data: Selection) -> Iterator[str]:
    """The lines left out by choice are among the rows left out."""
    reading = data.table.reading
    if kept := [str(line) for line in reading.keep_lines if line in data.lines]:
        yield f"Put back by choice: {'lines' if kept[1:] else 'line'} {', '.join(kept)}."
    if reading.not_missing:
        yield f"Taken as real values by choice, not as gaps: {quoted(reading.not_missing)}."


def _rendered(block: Block) -> dict[str, str]:
    if isinstance(block, str):
        return {"text": block}
    if isinstance(block, Sheet):
        shell, rows = as_html(block)
        return {"table": shell.replace("<tbody>", f"<tbody>{''.join(rows)}")}
    return {"figure": block.json, "title": block.title}
