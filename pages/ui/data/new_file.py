"""A second upload, of rows to predict or label, and to score if they hold the true outcome."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from pages.ui import concerns, exports, frame, settings, text
from pages.ui.charts import views
from pages.ui.data.source import PARSING
from pages.ui.data.uploads import Upload, uploader
from pages.ui.state import remember
from regression import InputError
from regression.concerns import Remedy
from regression.explain.sheet import Sheet
from regression.formats import quoted
from regression.tables import Reading, Selection
from regression.tables.new_rows import NewRows, read_new_rows


def answer(
    label: str,
    data: Selection,
    model: object,
    predict: Callable[[NewRows], Sheet],
    accepting: Callable[[NewRows], NewRows],
    score: Callable[[NewRows], str],
) -> None:
    """The answers are worked out again when `model` changes.

    `score` is given the rows that also hold the true outcome, and says how the model did.
    """
    uploader(label, "new_rows", lambda file: settings.update(_new_rows=file, _new_reading=None))
    upload: Upload | None = settings.get("_new_rows", None)
    if upload is None:
        text.quiet(
            f"Columns are matched by name: {quoted(data.names)}. Every row comes back. "
            f"If it holds “{data.target.name}” too, it is scored."
        )
        return
    overrides: dict[str, Any] = settings.get("_new_reading", {})

    def read(outcome: bool) -> NewRows:
        return remember(
            f"new rows {outcome}",
            (upload, overrides, data),
            lambda: read_new_rows(upload.data, data, Reading(**overrides), outcome=outcome),
        )

    def work() -> tuple[NewRows, Sheet, str]:
        with frame.waiting("Working through the rows", *upload.weight):
            new, verdict = accepting(read(False)), ""
            if new.table.find(data.target.name):
                try:
                    verdict = score(accepting(read(True)))
                except InputError as error:
                    verdict = f"It could not be scored. {error}"
            return new, predict(new), verdict

    new, sheet, verdict = remember("new answers", (upload, overrides, data, model), work)
    text.prominent(f"{new.summary}.", verdict)
    for place, concern in enumerate(new.concerns):
        with st.container(horizontal=True, vertical_alignment="center"):
            text.notice(concern.sentence)
            if (remedy := concern.remedy) and set(remedy.settings) <= {*PARSING, "not_missing"}:
                change = {"_new_reading": overrides | dict(remedy.settings)}
                concerns.offer(Remedy(remedy.action, change), f"new_rows_{place}")
    views.table(sheet, " ".join([f"From {upload.name}.", *new.notes]))
    exports.check_room(len(sheet) * len(sheet.fields))
    exports.csv_button("Download these rows", "new_rows", lambda: sheet)
