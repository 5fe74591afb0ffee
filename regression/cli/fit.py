"""`regression-lab fit`"""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from regression.analysis.fit import Fit
from regression.analysis.samples import FIT_SAMPLES, Sample
from regression.checks import Floats
from regression.cli import output, remarks, shared, terms
from regression.descent import advice
from regression.descent.fit import completed
from regression.descent.rules import RULES
from regression.descent.run import Descent
from regression.descent.run import run as descend
from regression.descent.settings import Settings
from regression.explain import descent
from regression.explain.fitting import effects, predictions, tables
from regression.explain.flags import as_flags
from regression.explain.inputs import input_fields
from regression.formats import BLANK, number, precise, quoted
from regression.tables import Table, select_fit
from regression.tables.new_rows import NewRows
from regression.tables.typed import typed_rows
from regression.validation.fits import FOLDS, FitValidation


def add_options(command: ArgumentParser) -> None:
    add = command.add_argument
    add("--x", action="append", default=[], metavar="COL", help="name or position; repeatable")
    add("--all", action="store_true", help="use every usable column as a predictor")
    add("--y", metavar="COL", help="the column to predict")
    add("--robust", action="store_true", help="HC3 standard errors, for uneven scatter")
    add("--folds", type=int, default=FOLDS, metavar="K", help="the number of rows is leave-one-out")
    terms.add_options(command)

    add = command.add_argument_group("gradient descent").add_argument
    add("--rule", default="batch", metavar="|".join(RULES))
    add("--learning-rate", type=float, metavar="A", help="default: from the data's curvature")
    add("--iterations", type=int, metavar="N", help="default: until it has settled")
    add("--momentum", type=float, default=0, metavar="B", help="from 0 to below 1; default: 0")
    add("--scaling", action=BooleanOptionalAction, default=True, help="descend on standardised x")
    add("--start", metavar="V,V...", help="the starting intercept and coefficients; default: zeros")
    add("--batch-size", type=int, default=8, metavar="N", help="rows in a minibatch; default: 8")
    shared.add_options(command, list(FIT_SAMPLES))


def run(args: Namespace) -> Iterator[str]:
    table, sample = shared.open_table(args, FIT_SAMPLES)
    fit = _fit(args, table, sample)
    X = fit.check(shared.rows_to_predict(args, fit.data, sample))
    new, test = shared.new_files(args, fit.data, fit.accepting)
    notes = [
        *remarks.on_the_table(args, fit.data, sample, "--y"),
        *fit.notes,
        *remarks.on_new_files(fit.data, new, test),
    ]
    if new and args.csv:
        notes += remarks.concern_lines(fit.concerns, fit.data)
        yield from output.csv_lines(predictions.for_file(fit, new), notes)
        return
    result = descend(fit.surface, _settings(args, fit))
    if not args.json:
        yield from _text(fit, result, notes, X, test)
        if new:
            yield from output.as_text(predictions.for_file(fit, new))
        return
    record = _record(fit, result, X) | {"notes": notes}
    if test:
        scores = _errors(fit.score(test)) if test.answered else {}
        record["test"] = {"rows": test.answered, **scores}
    if new:
        keys = ["line", "exact", "low", "high", "note"]
        record["file_predictions"] = output.Records(predictions.for_file(fit, new), keys)
    yield from output.json_lines(record)


def _fit(args: Namespace, table: Table, sample: Sample | None) -> Fit:
    """A column that a term names is a predictor, unless it is y."""
    chosen = terms.terms_of(args, table)
    x, y = sample.choice(args.x, args.y) if sample else (args.x, args.y)
    data = select_fit(table, x, y, every=args.all, group=args.group)
    named = [name for name in chosen.columns if name not in (*data.names, data.target.name)]
    gives_way = named and not (x or args.all)  # a guessed predictor, to those that are named
    kept = [name for name in data.names if name in chosen.columns or not gives_way]
    if (names := shared.remaining(args, table, [*kept, *named])) != data.names:
        data = replace(select_fit(table, names, data.target.name, group=args.group), guessed=not y)
    penalty = args.penalty or 0
    return Fit(data, chosen, penalty, args.robust, args.folds, args.seed, not args.no_group)


def _settings(args: Namespace, fit: Fit) -> Settings:
    names = ["intercept", *fit.exact.terms]
    start = tuple(typed_rows(args.start, names).ravel().tolist()) if args.start else None
    others = Settings(
        1, 1, args.rule, args.scaling, args.momentum, start, args.batch_size, args.seed
    )
    return completed(fit.surface, others, args.learning_rate, args.iterations)


def _text(
    fit: Fit, run: Descent, notes: list[str], X: Floats, test: NewRows | None
) -> Iterator[str]:
    data = fit.data
    yield f"Fitting “{data.target.name}” on {quoted(data.names)}, using {data.summary}."
    yield from (*notes, "", *effects.finding(fit))
    if test:
        yield predictions.test_score(fit, test)
    yield from remarks.concern_lines(fit.concerns, data)
    if not fit.concerns and (checked := tables.checked(fit)) not in notes:
        yield checked

    yield from ("", f"Exact fit: {fit.equation(fit.exact.theta)}")
    figures = {"Cost": number(fit.exact.cost, 9)} | tables.quality(fit)
    yield "  " + ", ".join(f"{name} {value}" for name, value in figures.items() if value != BLANK)
    yield from output.as_text(tables.coefficients(fit))
    if len(fit.exact.terms) > 1:
        yield from ("", *effects.sentences(fit), effects.caption(fit))
    if fit.validation.splits:
        yield from output.as_text(tables.errors(fit))
    if len(influential := tables.influential_rows(fit)):
        yield from output.as_text(influential)

    yield from ("", f"Gradient descent: {descent.settings(run.settings)}")
    for name, k in (("start", 0), ("final", -1)):
        theta = ", ".join(map(precise, run.path[k]))
        yield f"  {name}  θ = ({theta})  cost {number(run.costs[k], 9)}"
    yield f"  {descent.verdict(run)}"
    if run.status != "converged":
        better = advice.advise(run)
        yield f"  {descent.way_out(run, better)}"
        if better:  # all five, since a rate or a count that is left out would be chosen anew
            yield f"  Give: {' '.join(as_flags(_controls(better)))}"
    if len(X):
        yield from output.as_text(predictions.typed(fit, X, run))


def _controls(settings: Settings) -> dict[str, Any]:
    return {name: getattr(settings, name) for name in advice.CONTROLS}


def _errors(tested: FitValidation) -> dict[str, float]:
    return {key: getattr(tested, key) for key in ("mse", "train_mse", "baseline_mse", "r_squared")}


def _record(fit: Fit, run: Descent, X: Floats) -> dict[str, Any]:
    data, exact, better = fit.data, fit.exact, advice.advise(run)
    figures = (
        *("intercept", "coefficients", "cost", "r_squared", "adjusted_r_squared"),
        *("residual_standard_error", "standard_errors", "t_values", "p_values"),
        *("f_statistic", "f_p_value", "vif"),
    )
    outcome = ("intercept", "coefficients", "cost", "iterations", "learning_rate", "status")
    return {
        "x": data.names,
        "y": data.target.name,
        "terms": exact.terms,
        "rows_used": len(data.y),
        "rows_dropped": data.rows_dropped,
        "finding": " ".join(effects.finding(fit)),
        "concerns": remarks.concern_records(fit.concerns, data),
        "checked": fit.checks_made,
        "exact": {key: getattr(exact, key) for key in figures}
        | {
            "intervals": exact.intervals(),
            "influential_lines": data.lines[fit.diagnosis.most_influential],
        },
        "validation": _errors(fit.validation),
        "descent": {key: getattr(run, key) for key in outcome}
        | {
            "verdict": f"{descent.verdict(run)} {descent.way_out(run, better)}".strip(),
            "advice": better and _controls(better),
        },
        "predictions": [
            {
                "x": [field.items()[0] for field in input_fields(fit, row)],
                "exact": exact.at(row)[0],
                "descent": None if run.status == "diverged" else run.at(row)[0],
                "interval": exact.band(row, for_one_row=True)[0],
                "confidence": exact.band(row)[0],
                "outside": fit.outside(row)[0],
            }
            for row in X[:, None]
        ],
    }
