"""The depth below the answer."""

from dataclasses import replace
from functools import partial

import streamlit as st

from pages.ui import frame, later, text, widgets
from pages.ui.charts import views
from pages.ui.charts.sheets import MOST_ROWS
from pages.ui.classifying import export, figures
from pages.ui.data import new_file
from pages.ui.data.source import Source
from pages.ui.state import remember
from regression import InputError
from regression.analysis import opinions
from regression.analysis.classification import Classification
from regression.checks import Floats
from regression.explain.classifying import comparison, odds, specimens, validation
from regression.explain.classifying.workings import workings
from regression.validation.long_run import BUDGET, by_training_share
from regression.validation.plan import work
from regression.validation.scores import CrossValidation

ROWS_IN_A_DRAG = 50

# A tab's value in a link, and its label.
NAMES = {
    "Rows": "Test rows",
    "Mistakes": "Mistakes",
    "Workings": "Coefficients",
    "Compare": "Compare",
    "Label a file": "Label a file",
    "Export": "Export",
}


@frame.contained()
def show(
    name: str,
    source: Source,
    study: Classification,
    long: CrossValidation | None,
    typed: Floats,
    axes: list[int],
) -> None:
    match name:
        case "Rows":
            _rows(study)
        case "Mistakes":
            _mistakes(study, long)
        case "Workings":
            _coefficients(study)
        case "Compare":
            _compare(study)
        case "Label a file":
            _label_file(source, study)
        case "Export":
            export.show(source, study, typed, axes)


def _pick_pass(study: Classification) -> int:
    label, rounds = f"{validation.round_name(study.plan)} to show", len(study.validation().splits)
    return widgets.whole_number("pass", label, 1, rounds, 1, width=160) - 1


def _rows(study: Classification) -> None:
    views.table(validation.passes(study), validation.error_meaning(study), short=True)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        index = _pick_pass(study)
        wrong = widgets.toggle("mistakes", "Only mistakes")
    if missing := validation.untrained(study, index):
        text.notice(missing)
    many = study.validation().test_counts[index] > ROWS_IN_A_DRAG
    most = MOST_ROWS if many and later.settled() else ROWS_IN_A_DRAG
    sheet = validation.test_rows(study, [index], wrong, most)
    note = "" if len(sheet) else "There are no mistakes here."
    if many and len(sheet) == most:
        note = f"At most {most:,} rows are shown; the per-row results under Export have all."
    views.table(sheet, note)


def _mistakes(study: Classification, long: CrossValidation | None) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        views.table(validation.confusion(study.validation()), "Summed over your passes or folds.")
        views.table(validation.by_class(study.validation()), validation.CLASS_SCORES)
    if long:
        with right:
            hardest = remember("hardest", long, lambda: validation.hardest_rows(study.data, long))
            views.table(hardest, "" if len(hardest) else "No row was ever misclassified.")


def _coefficients(study: Classification) -> None:
    views.table(odds.coefficients(study))
    text.bullets(odds.sentences(study))
    text.quiet(*odds.notes(study))
    if not study.method.uses_codes:
        return
    index = _pick_pass(study)
    text.quiet(
        "The classes are numbered 0, 1, ...; least squares fits a score to those numbers, and the "
        "score is rounded. Below, A holds this split's training rows and Y their classes' numbers."
    )
    if missing := validation.untrained(study, index):
        text.notice(missing)
    views.chart(figures.number_line(study, index), "number_line")
    try:
        with frame.waiting("Working it through", study.data.X.size):
            agreement, sheets = workings(study.validation(), index)
    except InputError as error:
        cause = str(error).partition(";")[0]  # the way out that follows is for programmers
        st.info(text.literal(f"The normal equation cannot be shown for this split. {cause}."))
        return
    for sheet in sheets:
        views.table(sheet)
    text.prominent(agreement)


def _compare(study: Classification) -> None:
    data, usual, threshold = study.labelled, study.long_plan, study.plan.threshold
    plan, seconds = (
        replace(usual, threshold=threshold),
        3 * max(work(data, usual).seconds, BUDGET / 2),
    )
    left, right = st.columns(2, gap="medium")
    with left:
        compute = partial(opinions.compare, data, plan)
        if found := later.result("methods", (data, plan), compute, seconds):
            results, refused = found
            views.chart(figures.methods(results, data.baseline), "methods")
            said = comparison.head_to_head(plan.method, results, refused)
            views.table(comparison.by_method(results), said)
        else:
            text.quiet("Running each method on many splits…")
    with right:
        each = partial(by_training_share, data, plan, whole=study.fitted)
        if shares := later.result("shares", (data, plan), each, seconds):
            views.chart(figures.training_share(plan.method, plan.split, shares), "shares")
            said = comparison.share_advice(next(iter(shares.values())))
            views.table(comparison.by_share(shares), said)
        elif shares is None:
            text.quiet("Trying each training share…")


def _label_file(source: Source, study: Classification) -> None:
    new_file.answer(
        f"A file of {source.sample.noun}s to label, or to test on",
        study.data,
        (study.fitted, study.plan.threshold),
        partial(specimens.answer_file, study),
        study.accepting,
        partial(specimens.test_score, study),
    )
