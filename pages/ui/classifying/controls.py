"""The sidebar: which columns, which model, and how to validate it."""

from contextlib import suppress
from dataclasses import replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.ui import frame, later, settings, widgets
from pages.ui.data import columns, terms
from pages.ui.data.source import Source
from pages.ui.slider import slider, steps
from pages.ui.state import remember
from regression import InputError, limits
from regression.analysis import lessons
from regression.analysis.classification import Classification
from regression.analysis.memo import Memo
from regression.classify.methods import METHODS
from regression.tables import ClassData, Table, guess, select_classes, usable
from regression.validation.plan import Plan

SCHEMES = {"passes": "Passes", "k-fold": "k-fold", "leave-one-out": "Each row"}
SHARES, THRESHOLDS = steps(0.05, 0.95, 0.01), steps(0.01, 0.99, 0.01)
MOST_IN_SIGHT = 12  # columns; a longer list would push the method off the screen


def choose_columns(source: Source) -> ClassData:
    table = source.table
    whole = table.whole or table  # so that leaving a row out changes no guess
    first_label = remember("first label", whole, lambda: _first_label(source))
    unfolded = source.upload is not None and len(table.names) <= MOST_IN_SIGHT
    with st.sidebar.expander("Columns", expanded=unfolded):
        label = columns.target(source, "label", "Label", table.names, first_label)
        if label is None:
            label = guess.label(table).name  # raises, with the reason why none was found
        every = remember("every feature", (whole, label), lambda: _every_feature(table, label))
        offered = remember("offered", (table, label), lambda: usable(table, table.column(label)))
        first = [name for name in source.sample.columns if name != label] or every
        place = st.container()
        group = terms.group(table, besides=label)
        first, every = ([name for name in some if name != group] for some in (first, every))
        with place:
            features = columns.inputs("features", "Features", offered, first, every)
        columns.say_why_not_offered(table, besides=label)
    if first and not features:
        columns.halt_for_want_of("feature")

    def select() -> ClassData:
        with frame.loading("Sorting the rows into classes", len(table) * len(features)):
            return select_classes(table, label, features, group=group)

    return remember("classes", (table, label, features, group), select)


def _first_label(source: Source) -> str | None:
    with suppress(InputError):
        return source.sample.target or guess.label(source.table).name
    return None


def _every_feature(table: Table, label: str) -> list[str]:
    with suppress(InputError):
        return [column.name for column in guess.features(table, table.column(label))[0]]
    return []


class Choices:
    """Draws the controls, leaving room for the sliders, which `model` and `study` add."""

    def __init__(self, source: Source, data: ClassData) -> None:
        self.data, usual = data, source.sample.for_label(data.target.name)
        about_the_label = ("method", "stratify", "order", "positive", "intercept", "threshold")
        settings.start_afresh(about_the_label, when=data.target.name)
        frame.sidebar_heading("Model")
        with st.sidebar:
            self.method = widgets.choice(
                "method",
                "Method",
                {name: method.title for name, method in METHODS.items()},
                usual.method,
                help="Number the classes, fit a line and round it; or pick the nearest cloud of "
                "rows (LDA); or model the odds, which you can watch being learnt (logistic).",
            )
            # The degree and the penalty are in sight where there is a boundary to watch.
            in_sight, fold = st.container(), st.expander("Curves, terms and classes")
            self.model_sliders = in_sight if METHODS[self.method].iterative else fold.container()
            with fold:
                self.terms = terms.more(data)
                self.order, self.positive, self.intercept = _coding(data.labelled.classes.tolist())
        frame.sidebar_heading("Training and testing")
        with st.sidebar:
            self.descent_sliders = st.container()
            help = "A fresh shuffle each pass; each of k parts in turn; or leave-one-out."
            self.scheme = widgets.choice(
                "scheme", "Test by", SCHEMES, "passes", "buttons", help=help
            )
            self.split_sliders = st.container()
            self.seed = _seed()
            help = "Keep each class's share the same in training as in the whole table."
            self.stratify = widgets.toggle("stratify", "Stratify", usual.stratify, help=help)

    @property
    def places(self) -> list[DeltaGenerator]:
        """Those that this method has sliders for."""
        iterative = METHODS[self.method].iterative
        return [self.model_sliders, self.split_sliders, *[self.descent_sliders] * iterative]

    def model(self, pictures: DeltaGenerator) -> Classification:
        """Adds the model's sliders, and fits it on all rows. A threshold heads the `pictures`."""
        with self.model_sliders:
            degree, penalty = terms.degree(), terms.penalty()
        threshold = 0.5
        if self.positive and METHODS[self.method].gives_probabilities:
            with pictures:
                threshold = _threshold(self.positive)
        plan = Plan(
            self.method,
            stratify=self.stratify,
            seed=self.seed,
            intercept=self.intercept,
            penalty=penalty or None,
            threshold=threshold,
            terms=replace(self.terms, degree=degree),
        )
        return self._classification("model", plan, tested=False)

    def study(self, model: Classification, place: DeltaGenerator) -> tuple[Classification, int]:
        """Adds the validation's sliders, and tests the model.

        While a slider moves, slow passes are left for later. Their number is returned too.
        """
        with place:
            passes, split, folds = _amount(self.scheme, len(self.data.X))
        plan = replace(model.plan, passes=passes, split=split, folds=folds)
        if (first := model.passes_in_a_moment(plan)) < passes and not later.settled():
            plan = replace(plan, passes=first)
        return self._classification("study", plan, tested=True), passes - plan.passes

    def _classification(self, name: str, plan: Plan, tested: bool) -> Classification:
        chosen = (self.data, plan, self.order, self.positive, terms.groups_are_automatic())

        def work() -> Classification:
            with frame.waiting("Fitting and testing", terms.size(self.data, plan.terms)):
                study = Classification(*chosen, remember("memo", self.data, Memo))
                if tested:
                    study.validation()
            return study

        return remember(name, chosen, work)


def _threshold(positive: str) -> float:
    help = f"A row is called “{positive}” if its probability of that is above this."
    return slider("threshold", "Threshold", THRESHOLDS, 0.5, within=(1e-6, 1 - 1e-6), help=help)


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


def _coding(classes: list[str]) -> tuple[list[str], str | None, bool]:
    """They stay in force whatever the method, since Compare runs every method."""
    first = widgets.choices(
        "order",
        "Class order",
        classes,
        placeholder="Sorted",
        select_all=False,
        help="The classes that you pick are numbered 0, 1, ... and the others follow. The first "
        "is the one that odds are measured against.",
    )
    order, positive = [*first, *(name for name in classes if name not in first)], None
    if len(classes) == 2:
        help = "The class that the threshold and the odds are about."
        positive = widgets.choice("positive", "Positive class", classes, order[-1], help=help)
    help = "For rounded least squares. Without it, the line must pass through zero."
    return order, positive, widgets.toggle("intercept", "Intercept", True, help=help)
