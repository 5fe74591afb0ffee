"""The sidebar: which columns, which method, and how to validate it."""

from contextlib import suppress

import streamlit as st

from pages.ui import frame, picker
from pages.ui.source import Source
from pages.ui.state import Scope, linked, remember
from regression import InputError, limits
from regression.analysis import lessons
from regression.analysis.specimens import Judge
from regression.classify.classifiers import METHODS
from regression.classify.labelled import Labelled
from regression.tables import ClassData, Table, guess, select_classes
from regression.validation.loop import Plan

SCHEMES = ("passes", "k-fold", "leave-one-out")


def columns(source: Source) -> ClassData:
    table = source.table
    first_label = remember("first label", (table, source.key), lambda: _first_label(source))
    with st.sidebar.expander("Columns", expanded=source.upload is not None):
        label = st.selectbox(
            "Label",
            table.names,
            None if first_label is None else table.names.index(first_label),
            help="The column that holds the classes.",
            **source.scope()("label", first_label),
        )
        if label is None:
            label = guess.label(table).name  # raises, with the reason why none was found
        first = remember(
            "first features", (table, source.key, label), lambda: _first_features(source, label)
        )
        features = st.multiselect(
            "Features",
            [name for name in picker.number_columns(table) if name != label],
            first,
            help="The measurements to learn from.",
            **source.scope(label)("features", first),
        )
        picker.say_why_not_offered(table, besides=label)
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


def scope_of(source: Source, data: ClassData) -> Scope:
    """For settings that name the data's classes or columns."""
    return source.scope(data.target.name, data.names, source.version)


class Settings:
    """Draws the controls, leaving room for the sliders, which `plan` adds in a fragment."""

    def __init__(self, source: Source, data: ClassData) -> None:
        scope, usual = source.scope(data.target.name), source.sample.for_label(data.target.name)
        with st.sidebar:
            self.method = st.segmented_control(
                "Method",
                METHODS,
                default=usual.method,
                required=True,
                help="rounded: least squares on class codes. lda: linear discriminant analysis.",
                **scope("method", usual.method),
            )
            self.sliders, seeding, more = (
                st.container(),
                st.container(),
                st.expander("More settings"),
            )
        with more:
            self.scheme = st.radio(
                "Validation", SCHEMES, help="How the rows are split.", **linked("scheme")
            )
            self.stratify = st.toggle(
                "Stratify",
                usual.stratify,
                help="Keep each class's share the same in training as in the whole table.",
                **scope("stratify", usual.stratify),
            )
            coding = _coding(scope, data) if self.method == "rounded" else (data.labelled, True)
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
        folds = st.slider("Folds", 2, 20, 5, help="Each row is tested once.", **linked("folds"))
        return usual.passes, usual.split, folds
    passes = st.select_slider(
        "Passes",
        lessons.PASSES,
        usual.passes,
        help="How many times to shuffle, train and test.",
        **linked("passes"),
    )
    split = st.slider(
        "Split",
        0.05,
        0.95,
        usual.split,
        0.01,
        help="The share of rows to train on.",
        **linked("split"),
    )
    return passes, round(split, 2), None


def _seed() -> int:
    def reshuffle() -> None:
        st.session_state["seed"] = (st.session_state["seed"] + 1) % (limits.SEED + 1)

    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        seed = st.number_input(
            "Seed", 0, limits.SEED, 0, help="The same seed gives the same splits.", **linked("seed")
        )
        st.button("Reshuffle", on_click=reshuffle)
    return seed


def _coding(scope: Scope, data: ClassData) -> tuple[Labelled, bool]:
    classes = data.labelled.classes.tolist()
    first = st.multiselect(
        "Class order",
        classes,
        placeholder="Sorted",
        select_all=False,
        help="The classes that you pick are coded 0, 1, ... and the others follow.",
        **scope("order", []),
    )
    order = first + [name for name in classes if name not in first]
    intercept = st.toggle(
        "Intercept", True, help="The column of ones in A.", **scope("intercept", True)
    )
    return remember("order", (data, order), lambda: data.labelled.reordered(order)), intercept
