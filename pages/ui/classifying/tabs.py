"""The depth below the passes."""

from functools import partial

import streamlit as st

from pages.ui import exports, frame, text, widgets
from pages.ui.charts import views
from pages.ui.classifying import figures
from pages.ui.classifying.study import Study
from pages.ui.data import new_file
from pages.ui.data.source import Source
from pages.ui.state import remember
from regression import InputError
from regression.checks import Floats
from regression.classify.classifiers import METHODS
from regression.explain import methods, specimens, validation
from regression.explain.sheet import Field
from regression.explain.workings import workings

NAMES = ("Rows", "Mistakes", "Compare", "Workings", "Label a file", "Export")
CHECKED = "Checked for totals, missing-value codes and unclear numbers: none was found."


@frame.contained()
def show(name: str, source: Source, study: Study, typed: Floats) -> None:
    match name:
        case "Rows":
            _rows(study)
        case "Mistakes":
            _mistakes(study)
        case "Compare":
            _compare(study)
        case "Workings":
            _workings(study)
        case "Label a file":
            _label_file(source, study)
        case "Export":
            _export(source, study, typed)


def _pick_pass(study: Study) -> int:
    label = f"{validation.round_name(study.plan)} to show"
    return widgets.whole_number("pass", label, 1, study.plan.rounds, 1, width=160) - 1


def _rows(study: Study) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        index = _pick_pass(study)
        wrong = widgets.toggle("mistakes", "Only mistakes")
    sheet = remember(  # a pass stays the same when more passes are asked for
        "test rows",
        (study.long, study.plan.folds, index, wrong),
        lambda: validation.test_rows(study.data, study.plan, study.result, [index], wrong),
    )
    views.table(sheet, "" if len(sheet) else "There are no mistakes here.")


def _mistakes(study: Study) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        views.table(validation.confusion(study.result), "Summed over your passes or folds.")
        views.table(validation.by_class(study.result), validation.CLASS_SCORES)
    with right:
        hardest = validation.hardest_rows(study.data, study.long)
        views.table(hardest, "" if len(hardest) else "No row was ever misclassified.")


def _compare(study: Study) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        both = {method: study.by_method(method, long=True) for method in METHODS}
        views.chart(figures.methods(both), "methods")
        runs = [result.summary for result in both.values()]
        sheet = validation.spreads("By method", Field("Method", list(both)), runs)
        views.table(sheet, validation.head_to_head(both["rounded"], both["lda"]))
    with right:
        shares = study.by_training_share()
        views.chart(
            figures.training_share(study.plan.method, study.long_plan.split, shares), "shares"
        )
        key = Field("Training share", list(shares), "{:.0%}".format)
        sheet = validation.spreads("By training share", key, list(shares.values()))
        views.table(sheet, validation.share_advice(next(iter(shares.values()))))


def _workings(study: Study) -> None:
    index, result = _pick_pass(study), study.by_method("rounded", long=False)
    text.quiet(
        "How rounded works on this split: A holds the training rows and Y their class codes.",
        "The class order and the intercept are under More settings."
        if study.plan.method == "rounded"
        else "Switch the method to rounded to change the class order or the intercept.",
    )
    views.chart(figures.number_line(study.data, result, index), "number_line")
    try:
        with frame.waiting("Working it through", study.data.X.size):
            agreement, sheets = workings(study.data.names, result, index, study.plan.intercept)
    except InputError as error:
        cause = str(error).partition(";")[0]  # the way out that follows is for programmers
        st.info(text.literal(f"The normal equation cannot be shown for this split. {cause}."))
        return
    for sheet in sheets:
        views.table(sheet)
    text.prominent(agreement)


def _label_file(source: Source, study: Study) -> None:
    label, answer = (
        f"A file of unknown {source.sample.noun}s",
        partial(specimens.answer_file, study.judge),
    )
    new_file.answer(label, study.data, study.judge, answer)


def _export(source: Source, study: Study, typed: Floats) -> None:
    data, plan, result = study.data, study.plan, study.result
    title = f"Classification: {source.full_title}"
    exports.take_away(
        source,
        "classification",
        lambda: report(title, study, typed, source.sample.noun),
        {
            "Per-pass scores": lambda: validation.passes(plan, result),
            "Per-row results": lambda: validation.test_rows(
                data, plan, result, validation.exportable(result)
            ),
        },
        lambda words: methods.class_command(
            words, data, plan, study.labelled.classes.tolist(), typed
        ),
    )
    if (kept := len(validation.exportable(result))) < plan.rounds:
        text.quiet(
            f"The per-row results cover the first {kept:,} passes, to stay within a million rows."
        )


def report(title: str, study: Study, typed: Floats, noun: str) -> str:
    data, plan, result, long = study.data, study.plan, study.result, study.long
    blocks: list[exports.Block] = [
        figures.against_long_run(plan, result, long).at_the_end(),
        validation.passes(plan, result),
        validation.error_meaning(plan.method),
        validation.confusion(result),
        validation.by_class(result),
        validation.hardest_rows(data, long),
    ]
    if len(typed):
        judge = study.judge
        blocks.append(specimens.sentence(judge, judge.answer(typed), 0, data.names, noun))
        blocks += figures.decision_map(data, judge, typed[0], noun)
    how = methods.class_paragraph(data, plan, study.labelled.classes.tolist(), len(long.accuracies))
    return exports.report(
        title, data, validation.verdict(plan, result, long), blocks, how, data.concerns, CHECKED
    )
