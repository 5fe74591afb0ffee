"""Taking a result away: CSV files, the report and the command. Files are built only on click."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st

from pages.ui import browser, frame, plots, text
from pages.ui.sheets import as_html
from pages.ui.source import Source
from regression.explain import methods
from regression.explain.rows import left_out
from regression.explain.sheet import Sheet
from regression.explain.spreadsheet import to_csv
from regression.tables.select import Selection

Block = str | Sheet | plots.Figure


def csv_button(label: str, name: str, build: Callable[[], Sheet]) -> None:
    _button(label, f"{name}.csv", "text/csv", lambda: to_csv(build()))


def _button(label: str, file: str, mime: str, build: Callable[[], Any]) -> None:
    st.download_button(label, build, file, mime, on_click="ignore", icon=":material/download:")


def take_away(
    source: Source,
    name: str,
    report: Callable[[], str],
    sheets: Mapping[str, Callable[[], Sheet]],
    command: Callable[[list[str]], str],
) -> None:
    with st.container(horizontal=True):
        _button("Report (HTML)", f"{name}_report.html", "text/html", report)
        for title, build in sheets.items():
            csv_button(f"{title} (CSV)", title.lower().replace(" ", "_").replace("-", "_"), build)
    st.markdown("**The same numbers from a terminal**")
    words = methods.source_words(source.key, source.title, source.overrides)
    st.code(command(words), language=None, wrap_lines=True)
    text.quiet("In a clone that is not installed, type python -m regression for regression-lab.")
    if source.upload:
        text.quiet(
            "Run it in the folder that holds your file. A link cannot share this result: an upload "
            "is never part of one, so the link would open the sample."
        )
    else:
        text.quiet("The address in your browser holds every setting: copy it to share this page.")


def report(title: str, data: Selection, verdict: str, blocks: Sequence[Block], how: str) -> str:
    """One HTML file that needs no network."""
    import jinja2  # slow to import, and only a click needs it

    notes = [data.doubt.sentence, *data.notes] if data.doubt else data.notes
    dropped: Block = left_out(data) if data.rows_dropped else "No row was left out."
    template = jinja2.Template(frame.asset("report.html"), autoescape=True)
    return template.render(
        title=title,
        verdict=verdict,
        blocks=[_rendered(block) for block in (*notes, *blocks, dropped)],
        methods=how,
        css=frame.asset("sheet.css"),
        plotly=browser.PLOTLY.read_text(encoding="utf-8"),
    )


def _rendered(block: Block) -> dict[str, str]:
    if isinstance(block, str):
        return {"text": block}
    if isinstance(block, Sheet):
        shell, rows = as_html(block)
        return {"table": shell.replace("<tbody>", f"<tbody>{''.join(rows)}")}
    return {"figure": block.json, "title": block.title}
