"""`regression-lab classify`"""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from regression.analysis.class_checks import class_concerns
from regression.analysis.grouping import grouping_of
from regression.analysis.samples import CLASS_SAMPLES, OWN_TABLE
from regression.analysis.specimens import Judge
from regression.checks import Floats
from regression.classify.classifier import Classifier
from regression.classify.fitting import fit_all
from regression.classify.methods import METHODS
from regression.cli import shared, terms
from regression.explain import specimens, validation
from regression.formats import percent, quoted
from regression.tables import ClassData, select_classes
from regression.validation.long_run import long_run, part_of
from regression.validation.loop import Progress, validate
from regression.validation.plan import Plan
from regression.validation.scores import CrossValidation

FEW_PASSES, SMALL_TABLE = 5, 200  # up to here, every test row is printed unasked


def add_options(command: ArgumentParser) -> None:
    add = command.add_argument
    add("--label", metavar="COL", help="the column of classes: name or position")
    add("--feature", action="append", default=[], metavar="COL", help="repeatable")
    add("--method", metavar="|".join(METHODS), help="default: lda, but rounded on the iris sample")
    add("--passes", type=int, default=2, metavar="N", help="default: 2")
    add(
        "--split",
        type=float,
        default=0.72,
        metavar="F",
        help="the share that trains; default: 0.72",
    )
    add(
        "--folds", type=int, metavar="K", help="k-fold instead; the number of rows is leave-one-out"
    )
    add("--stratify", action=BooleanOptionalAction, help="default: on, but off on iris")
    add("--order", action="append", metavar="CLASS", help="the order of codes; once for each class")
    add("--no-intercept", action="store_true", help="for rounded")
    add(
        "--threshold",
        type=float,
        default=0.5,
        metavar="T",
        help="of two classes, name the positive one above this probability; default: 0.5",
    )
    add("--positive", metavar="CLASS", help="of two classes; default: the last in sorted order")
    add("--no-group", action="store_true", help="split rows singly, even repeated ids and copies")
    add("--rows", action="store_true", help="print every test row")
    terms.add_options(command)
    shared.add_options(command, list(CLASS_SAMPLES))


def run(args: Namespace, progress: Progress | None) -> Iterator[str]:
    table, sample = shared.open_table(args, CLASS_SAMPLES)
    features, label = (
        sample.choice(args.feature, args.label) if sample else (args.feature, args.label)
    )
    data = select_classes(table, label, features, group=args.group)
    grouping = grouping_of(data, automatic=not args.no_group)
    labelled = data.labelled.reordered(args.order).with_positive(args.positive)
    labelled = labelled.grouped(grouping.codes)
    usual = (sample or OWN_TABLE).for_label(data.target.name)
    stratify = usual.stratify if args.stratify is None else args.stratify
    method, intercept = args.method or usual.method, not args.no_intercept
    options = {"penalty": args.penalty, "threshold": args.threshold}
    options["terms"] = terms.terms_of(args, table)
    plan = Plan(
        method,
        args.passes,
        args.split,
        grouping.folds(args.folds),
        stratify,
        args.seed,
        intercept,
        **options,
    )
    X, new = shared.rows_to_predict(args, data, sample), shared.file_to_predict(args, data)
    whole = fit_all(labelled, plan.settings)
    long = long_run(labelled, plan, whole=whole)
    result = part_of(long, plan) or validate(labelled, plan, progress, whole)
    judge = Judge(labelled, method, intercept, **options) if len(X) or new else None
    answers = _answers(judge, X, data.names, usual.noun) if judge and len(X) else []
    labels = specimens.answer_file(judge, new) if judge and new else None
    notes = shared.reading_notes(data, new)
    concerns = [*data.concerns, *class_concerns(data, grouping, whole, long)]

    if args.json:
        notes += [answer["warning"] for answer in answers if answer["warning"]]
        record = _record(data, result, long, whole) | {"predictions": answers, "notes": notes}
        record["concerns"] = shared.concern_records(concerns)
        if labels:
            record["file_predictions"] = shared.as_records(
                labels, ["line", "class", "score", "note"]
            )
        yield shared.as_json(record)
        return

    yield f"Classifying “{data.target.name}” from {quoted(data.names)}, using {data.summary}."
    yield from notes
    if args.rows or (plan.rounds <= FEW_PASSES and len(data.X) <= SMALL_TABLE):
        yield from _each_row(data, plan, result)
    yield from shared.as_text(validation.passes(plan, result))
    yield from (
        f"  {validation.error_meaning(method)}",
        "",
        f"Mean accuracy: {percent(result.accuracy)}",
    )
    yield validation.verdict(plan, result, long)
    yield from shared.concern_lines(concerns)
    yield from shared.as_text(validation.confusion(result))
    yield from shared.as_text(validation.by_class(result))
    for answer in answers:
        yield from ("", answer["sentence"])
    if labels:
        yield from shared.as_text(labels)


def _each_row(data: ClassData, plan: Plan, result: CrossValidation) -> Iterator[str]:
    for index in range(len(result.splits)):
        sheet = validation.test_rows(data, plan, result, [index])
        yield from ("", f"{sheet.title}: predicted class (score), actual class (code), error")
        for line, given, score, actual, code, error, outcome in sheet.rows():
            mark = "  <- mistake" * (outcome == "mistake")
            yield f"  line {line}: {given} ({score}), {actual} ({code}), {error}{mark}"


def _answers(judge: Judge, X: Floats, names: list[str], noun: str) -> list[dict[str, Any]]:
    answers, given = judge.answer(X), judge.classifier.apply(X)
    chances = METHODS[judge.classifier.method].gives_probabilities
    return [
        {
            "x": x,
            "warning": specimens.warning(judge, answers, row, names, noun),
            "class": judge.data.classes[answers.codes[row]],
            "score": answers.scores[row],
            "probabilities": given.probabilities[row] if chances else None,
            "close_call": answers.close[row],
            "other_method": judge.data.classes[answers.second_opinion[row]],
            "sentence": specimens.sentence(judge, answers, row, names, noun),
        }
        for row, x in enumerate(X)
    ]


def _record(
    data: ClassData, result: CrossValidation, long: CrossValidation, whole: Classifier
) -> dict[str, Any]:
    keys = ["pass", "train_rows", "test_rows", "accuracy", "mean_error", "mean_absolute_error"]
    plan = result.plan
    record = {
        "label": data.target.name,
        "features": data.names,
        "terms": whole.terms,
        "classes": result.data.classes,
        "method": plan.method,
        "rows_used": len(data.X),
        "rows_dropped": data.rows_dropped,
        "accuracy": result.accuracy,
        "balanced_accuracy": result.balanced_accuracy,
        "long_run": asdict(long.summary) | {"balanced_accuracy": long.balanced_accuracy},
        "baseline": result.data.baseline,
        "passes": shared.as_records(validation.passes(plan, result), keys),
        "confusion": result.confusion,
        "precision": result.precision,
        "recall": result.recall,
    }
    if len(whole.classes) == 2:
        record |= {"auc": result.auc, "threshold": plan.threshold}
    if METHODS[plan.method].covariance:
        estimates = whole.estimates()
        record["model"] = {
            "penalty": whole.penalty,
            "intercept": whole.intercept,
            "coefficients": whole.coefficients,
            "standard_errors": None if whole.penalty else estimates.standard_errors,
            "p_values": None if whole.penalty else estimates.p_values,
            "odds_ratios": estimates.odds_ratios,
            "odds_intervals": None if whole.penalty else estimates.odds_intervals(),
        }
    return record
