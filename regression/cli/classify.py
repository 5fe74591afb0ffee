"""`regression-lab classify`"""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Iterator
from dataclasses import asdict
from math import isfinite
from typing import Any

from regression.analysis.classification import Classification
from regression.analysis.samples import CLASS_SAMPLES, OWN_TABLE, Sample
from regression.checks import Floats
from regression.classify.classifier import Classifier
from regression.classify.methods import METHODS
from regression.cli import output, remarks, shared, terms
from regression.explain.classifying import odds, specimens, validation
from regression.explain.inputs import input_fields
from regression.formats import fixed, percent, quoted
from regression.tables import Table, select_classes
from regression.tables.new_rows import NewRows
from regression.validation.loop import Progress
from regression.validation.plan import Plan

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
    add("--rows", action="store_true", help="print every test row")
    terms.add_options(command)
    shared.add_options(command, list(CLASS_SAMPLES))


def run(args: Namespace, progress: Progress | None) -> Iterator[str]:
    table, sample = shared.open_table(args, CLASS_SAMPLES)
    study = _classification(args, table, sample)
    data, noun = study.data, (sample or OWN_TABLE).for_label(study.data.target.name).noun
    X = study.check(shared.rows_to_predict(args, data, sample))
    new, test = shared.new_files(args, data, study.accepting)
    study.validation(progress)
    notes = [
        *remarks.on_the_table(args, data, sample, "--label"),
        *filter(None, [odds.shrinkage(study)]),
        *remarks.on_new_files(data, new, test),
    ]
    if new and args.csv:
        notes += remarks.concern_lines(study.concerns(study.long_run()), data)
        yield from output.csv_lines(specimens.answer_file(study, new), notes)
        return
    answers = _answers(study, X, noun) if len(X) else []
    if not args.json:
        yield from _text(study, notes, test, args.rows)
        for answer in answers:
            yield from ("", answer["sentence"])
        if new:
            yield from output.as_text(specimens.answer_file(study, new))
        return
    notes += [answer["warning"] for answer in answers if answer["warning"]]
    record = _record(study) | {"predictions": answers, "notes": notes}
    if test:
        confusion = study.score(test)
        accuracy = confusion.trace() / test.answered if test.answered else None
        record["test"] = {"rows": test.answered, "accuracy": accuracy, "confusion": confusion}
    if new:
        keys = ["line", "class", "score", "note"]
        record["file_predictions"] = output.Records(specimens.answer_file(study, new), keys)
    yield from output.json_lines(record)


def _classification(args: Namespace, table: Table, sample: Sample | None) -> Classification:
    """A column that a term names is a feature."""
    chosen, given = terms.terms_of(args, table), (args.feature, args.label)
    features, label = sample.choice(*given) if sample else given
    data = select_classes(table, label, features, group=args.group)
    named = [name for name in chosen.columns if name not in (*data.names, data.target.name)]
    if (names := shared.remaining(args, table, [*data.names, *named])) != data.names:
        data = select_classes(table, label, names, group=args.group)
    usual = (sample or OWN_TABLE).for_label(data.target.name)
    plan = Plan(
        args.method or usual.method,
        args.passes,
        args.split,
        args.folds,
        usual.stratify if args.stratify is None else args.stratify,
        args.seed,
        not args.no_intercept,
        args.penalty,
        args.threshold,
        chosen,
    )
    return Classification(data, plan, args.order, args.positive, not args.no_group)


def _text(
    study: Classification, notes: list[str], test: NewRows | None, every_row: bool
) -> Iterator[str]:
    data, result, long = study.data, study.validation(), study.long_run()
    yield f"Classifying “{data.target.name}” from {quoted(data.names)}, using {data.summary}."
    yield from (f"Method: {study.method.title}.", *notes)
    if every_row or (len(result.splits) <= FEW_PASSES and len(data.X) <= SMALL_TABLE):
        yield from _each_row(study)
    yield from output.as_text(validation.passes(study))
    yield from (f"  {validation.error_meaning(study)}", "")
    yield f"Mean accuracy: {percent(result.accuracy)}"
    yield from (*validation.finding(study), validation.over_many_splits(study, long))
    if test:
        yield specimens.test_score(study, test)
    concerns = study.concerns(long)
    yield from remarks.concern_lines(concerns, data) if concerns else [validation.checked(study)]
    yield from output.as_text(validation.confusion(result))
    yield from output.as_text(validation.by_class(result))
    if result.has_threshold:
        auc = f"AUC {fixed(result.auc)}" if isfinite(result.auc) else "One class has no test rows"
        yield f"  {auc}; the threshold is {study.plan.threshold}."
    if study.method.covariance:
        yield from output.as_text(odds.coefficients(study))
        yield from ("", *odds.sentences(study), " ".join(odds.notes(study)))


def _each_row(study: Classification) -> Iterator[str]:
    for index in range(len(study.validation().splits)):
        sheet = validation.test_rows(study, [index])
        yield from ("", f"{sheet.title}: predicted class (score), actual class (code), error")
        yield from filter(None, [validation.untrained(study, index)])
        for line, given, score, actual, code, error, outcome, *_ in sheet.rows():
            mark = "  <- mistake" * (outcome == "mistake")
            yield f"  line {line}: {given} ({score}), {actual} ({code}), {error}{mark}"


def _answers(study: Classification, X: Floats, noun: str) -> list[dict[str, Any]]:
    answers, inputs = study.answer(X), [field.items() for field in input_fields(study, X)]
    chances = answers.given.probabilities if study.method.gives_probabilities else [None] * len(X)
    return [
        {
            "x": [values[row] for values in inputs],
            "warning": specimens.warning(study, answers, row, noun),
            "class": study.classes[answers.codes[row]],
            "score": answers.scores[row],
            "probabilities": chances[row],
            "close_call": answers.close[row],
            "other_method": answers.other and study.classes[answers.other_codes[row]],
            "sentence": specimens.sentence(study, answers, row, noun),
        }
        for row in range(len(X))
    ]


def _record(study: Classification) -> dict[str, Any]:
    data, result, long = study.data, study.validation(), study.long_run()
    passes = {
        "pass": range(1, len(result.splits) + 1),
        "train_rows": result.train_counts,
        "test_rows": result.test_counts,
        "accuracy": result.accuracies,
        "mean_error": result.mean_errors,
        "mean_absolute_error": result.mean_absolute_errors,
    }
    record = {
        "label": data.target.name,
        "features": data.names,
        "terms": study.fitted.terms,
        "classes": study.classes,
        "method": study.plan.method,
        "rows_used": len(data.X),
        "rows_dropped": data.rows_dropped,
        "finding": " ".join(validation.finding(study)),
        "concerns": remarks.concern_records(study.concerns(long), data),
        "checked": study.checks_made,
        "accuracy": result.accuracy,
        "balanced_accuracy": result.balanced_accuracy,
        "long_run": asdict(long.summary) | {"balanced_accuracy": long.balanced_accuracy},
        "baseline": study.labelled.baseline,
        "passes": [
            dict(zip(passes, one, strict=True)) for one in zip(*passes.values(), strict=True)
        ],
        "confusion": result.confusion,
        "precision": result.precision,
        "recall": result.recall,
    }
    if len(study.classes) == 2:
        record |= {"auc": result.auc, "threshold": study.plan.threshold}
    return record | ({"model": _model(study.fitted)} if study.method.covariance else {})


def _model(whole: Classifier) -> dict[str, Any]:
    estimates = whole.estimates()
    return {
        "penalty": whole.penalty,
        "intercept": whole.intercept,
        "coefficients": whole.coefficients,
        "standard_errors": None if whole.penalty else estimates.standard_errors,
        "p_values": None if whole.penalty else estimates.p_values,
        "odds_ratios": estimates.odds_ratios,
        "odds_intervals": None if whole.penalty else estimates.odds_intervals(),
    }
