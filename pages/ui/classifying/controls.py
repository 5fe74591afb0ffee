"""The sidebar: which columns, which method, and how to validate it."""

from contextlib import suppress

import streamlit as st

from pages.ui import frame, settings, widgets
from pages.ui.data import columns
from pages.ui.data.source import Source
from pages.ui.slider import slider, steps
from pages.ui.state import remember
from regression import InputError, limits
from regression.analysis import lessons
from regression.analysis.specimens import Judge
from regression.classify.labelled import Labelled
from regression.tables import ClassData, Table, guess, select_classes
from regression.validation.loop import Plan

METHODS = {"rounded": "Rounded least squares", "lda": "Linear discriminant (LDA)"}
SCHEMES = {"passes": "Shuffled passes", "k-fold": "k-fold", "leave-one-out": "Leave one out"}
SHARES = steps(0.05, 0.95, 0.01)


def choose_columns(source: Source) -> ClassData:
    table = source.table
    whole = table.whole or table  # so that leaving a row out changes no guess
    first_label = remember("first label", whole, lambda: _first_label(source))
    with st.sidebar.expander("Columns", expanded=source.upload is not None):
        label = columns.target(source, "label", "Label", table.names, first_label)
        if label is None:
            label = guess.label(table).name  # raises, with the reason why none was found
        first = remember("first features", (whole, label), lambda: _first_features(source, label))
        offered = [c for c in table.columns if c.kind == "numbers" and c.name != label]
        features = columns.inputs("features", "Features", offered, first)
        columns.say_why_not_offered(table, besides=label)
    if first and not features:
        raise InputError("No feature is chosen; choose at least one under Columns.")
    return remember("classes", (table, label, features), lambda: _select(table, label, features))


def _first_label(source: Source) -> str | None:
    with suppress(InputError):
        return source.sample.target or guess.label(source.table).name
    return None


def _first_features(source: Source, label: str) -> list[str]:
    if own := [name for name in source.sample.columns if name != label]:
        return own
    with suppress(InputError):
        return [c.name for c in guess.features(source.table, source.table.column(label))[0]]
    return []


def _select(table: Table, label: str, features: list[str]) -> ClassData:
    with frame.loading("Sorting the rows into classes", len(table) * len(features)):
        return select_classes(table, label, features)


class Training:
    """Draws the controls, leaving room for the sliders, which `plan` adds in the live part."""

    def __init__(self, source: Source, data: ClassData) -> None:
        usual = source.sample.for_label(data.target.name)
        settings.start_afresh(("method", "stratify", "order", "intercept"), when=data.target.name)
        with st.sidebar:
            frame.sidebar_heading("Model")
            self.method = widgets.choice(
                "method",
                "Method",
                METHODS,
                usual.method,
                help="Fit a line to class codes 0, 1, 2 and round it; or find the nearest cloud.",
            )
            frame.sidebar_heading("Validation")
            self.sliders, seeding = st.container(), st.container()
        with st.sidebar.expander("More settings"):
            self.scheme = widgets.choice(
                "scheme", "Splits", SCHEMES, "passes", "radio", help="How the rows are split."
            )
            self.stratify = widgets.toggle(
                "stratify",
                "Stratify",
                usual.stratify,
                help="Keep each class's share the same in training as in the whole table.",
            )
            coding = _coding(data) if self.method == "rounded" else (data.labelled, True)
        self.labelled: Labelled = coding[0]
        self.intercept: bool = coding[1]
        with seeding:
            self.seed = 0 if self.scheme == "leave-one-out" else _seed()

    def plan(self) -> Plan:
        with self.sliders:
            passes, split, folds = _amount(self.scheme, len(self.labelled.X))
        return Plan(self.method, passes, split, folds, self.stratify, self.seed, self.intercept)

    @property
    def judge(self) -> Judge:
        inputs = (self.labelled, self.method, self.intercept)
        with frame.waiting("Fitting on all rows", self.labelled.X.size):
            return remember("judge", inputs, lambda: Judge(*inputs))


def _amount(scheme: str, rows: int) -> tuple[int, float, int | None]:
    usual = Plan()
    if scheme == "leave-one-out":
        if rows > limits.PASSES:
            raise InputError(
                f"Leave-one-out needs a fold for each of {rows:,} rows and the limit is "
                f"{limits.PASSES:,}; use k-fold."
            )
        return usual.passes, usual.split, rows
    if scheme == "k-fold":
        help = "Each row is tested once."
        folds = slider("folds", "Folds", range(2, 21), 5, within=(2, limits.PASSES), help=help)
        return usual.passes, usual.split, folds
    passes = slider(
        "passes",
        "Passes",
        lessons.PASSES,
        usual.passes,
        within=(1, limits.PASSES),
        help="How many times to shuffle, train and test.",
    )
    split = slider(
        "split",
        "Training share",
        SHARES,
        usual.split,
        within=(0.001, 0.999),
        help="The share of rows to train on. The rest are tested.",
    )
    return passes, split, None


def _seed() -> int:
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        help = "The same seed gives the same splits."
        seed = widgets.whole_number("seed", "Seed", 0, limits.SEED, 0, help=help)
        st.button(
            "Reshuffle", on_click=lambda: settings.update(seed=(seed + 1) % (limits.SEED + 1))
        )
    return seed


def _coding(data: ClassData) -> tuple[Labelled, bool]:
    classes = data.labelled.classes.tolist()
    first = widgets.choices(
        "order",
        "Class order",
        classes,
        placeholder="Sorted",
        select_all=False,
        help="The classes that you pick are coded 0, 1, ... and the others follow.",
    )
    order = [*first, *(name for name in classes if name not in first)]
    intercept = widgets.toggle("intercept", "Intercept", True, help="The column of ones in A.")
    return remember("order", (data, order), lambda: data.labelled.reordered(order)), intercept
