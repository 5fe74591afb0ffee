"""`regression-lab fit`"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import Any

from regression.analysis.samples import FIT_SAMPLES
from regression.checks import Floats
from regression.cli import shared
from regression.descent.run import Descent, descend
from regression.descent.settings import Recipe
from regression.explain import descent
from regression.explain.fit import Fit
from regression.formats import number, precise, quoted
from regression.tables import select_fit
from regression.tables.new_rows import typed_rows


def add_options(command: ArgumentParser) -> None:
    add = command.add_argument
    add(
        "--x",
        action="append",
        default=[],
        metavar="COL",
        help="a predictor: name or position; repeatable",
    )
    add("--y", metavar="COL", help="the column to predict")
    add("--rule", default="batch", metavar="batch|row|minibatch")
    add("--learning-rate", type=float, metavar="A", help="default: from the data's curvature")
    add("--iterations", type=int, metavar="N", help="default: until it has settled")
    add("--no-scaling", action="store_true", help="descend on x as it is, not standardised")
    add("--start", metavar="V,V...", help="the starting intercept and coefficients; default: zeros")
    add("--batch-size", type=int, default=8, metavar="N", help="rows in a minibatch; default: 8")
    shared.add_options(command, list(FIT_SAMPLES))


def run(args: Namespace) -> Iterator[str]:
    table, sample = shared.open_table(args, FIT_SAMPLES)
    x, y = sample.choice(args.x, args.y) if sample else (args.x, args.y)
    fit = Fit(data := select_fit(table, x, y))
    start = (
        tuple(typed_rows(args.start, ["intercept", *data.names]).ravel()) if args.start else None
    )
    recipe = Recipe(
        args.learning_rate, args.iterations, args.rule, start, args.batch_size, args.seed
    )
    X, new = shared.rows_to_predict(args, data, sample), shared.file_to_predict(args, data)
    result = descend(fit.landscape(not args.no_scaling), recipe)
    notes = [*shared.reading_notes(data, new), *fit.concerns]

    if args.json:
        record = _record(fit, result, X) | {"notes": notes}
        if new:
            keys = ["line", "exact", "low", "high", "note"]
            record["file_predictions"] = shared.as_records(fit.predict_file(new), keys)
        yield shared.as_json(record)
        return

    yield f"Fitting “{data.target.name}” on {quoted(data.names)}, using {data.summary}."
    yield from notes
    yield from ("", f"Gradient descent: {descent.settings(result)}")
    for name, k in (("start", 0), ("final", -1)):
        theta = ", ".join(map(precise, result.path[k]))
        yield f"  {name}  θ = ({theta})  cost {number(result.costs[k], 9)}"
    yield f"  {descent.verdict(result)}"
    yield from ("", f"Exact fit: {fit.equation(fit.exact.theta)}")
    figures = {"Cost": number(fit.exact.cost, 9)} | fit.quality()
    yield "  " + ", ".join(f"{name} {value}" for name, value in figures.items())
    yield from shared.as_text(fit.coefficients())
    if len(influential := fit.influential_rows()):
        yield from shared.as_text(influential)
    if len(X):
        yield from shared.as_text(fit.predictions(X, result))
    if new:
        yield from shared.as_text(fit.predict_file(new))


def _record(fit: Fit, run: Descent, X: Floats) -> dict[str, Any]:
    data, exact = fit.data, fit.exact
    return {
        "x": data.names,
        "y": data.target.name,
        "rows_used": len(data.y),
        "rows_dropped": data.rows_dropped,
        "exact": {
            "intercept": exact.intercept,
            "coefficients": exact.coefficients,
            "cost": exact.cost,
            "r_squared": exact.r_squared,
            "adjusted_r_squared": exact.adjusted_r_squared,
            "residual_standard_error": exact.residual_standard_error,
            "standard_errors": exact.standard_errors,
            "intervals": exact.intervals(),
            "p_values": exact.p_values,
            "influential_lines": data.lines[fit.diagnosis.most_influential],
        },
        "descent": {
            "intercept": run.intercept,
            "coefficients": run.coefficients,
            "cost": run.cost,
            "iterations": run.iterations,
            "learning_rate": run.learning_rate,
            "status": run.status,
            "verdict": descent.verdict(run),
        },
        "predictions": [
            {
                "x": row[0],
                "exact": exact.predict(row)[0],
                "descent": None if run.status == "diverged" else run.predict(row)[0],
                "interval": exact.prediction_intervals(row)[0],
                "outside": exact.outside(row)[0],
            }
            for row in X[:, None]
        ],
    }
