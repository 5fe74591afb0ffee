"""Simulated tables, sound and faulty. As a program, it prints the rates of concerns."""

# ruff: noqa: T201
import sys
from collections import Counter

import numpy as np

from tests.analysis.fit_checks.analyst import Study


def line(rng, n, x=None, shape=lambda x: 5 * x, noise=5):
    x = rng.uniform(1, 10, n) if x is None else x
    return {"x": x, "y": 30 + shape(x) + noise * rng.normal(size=n)}


def several(rng, n, extra=lambda a, b: 0):
    a, b, c = rng.uniform(0, 10, n), rng.normal(size=n), rng.exponential(size=n)
    y = 50 + 3 * a + b - 2 * c + extra(a, b) + 2 * rng.normal(size=n)
    return {"a": a, "b": b + 0.1 * a, "c": c, "y": y}


def with_category(rng, n):
    table, level = line(rng, n), rng.choice(4, n, p=[0.4, 0.3, 0.2, 0.1])
    return {**table, "kind": np.array(list("klmn"))[level], "y": table["y"] + 8 * level}


def in_order_of(name, table):
    order = np.argsort(table[name])
    return {key: values[order] for key, values in table.items()}


def slipped(rng, table, column="y", slips=1):
    table[column][rng.choice(len(table["y"]), slips, replace=False)] *= 10
    return table


def fan(rng, n, x=None):
    x = rng.uniform(1, 10, n) if x is None else x
    return line(rng, n, x, noise=x)


def drifting(rng, n, rho):
    errors = rng.normal(size=n)
    for row in range(1, n):
        errors[row] += rho * errors[row - 1]
    return errors


def over_time(rng, n):
    return {"x": np.arange(n), "y": 0.2 * np.arange(n) + drifting(rng, n, 0.7)}


def codes(rng, n):
    x = rng.integers(1, 6, n)
    return line(rng, n, x, lambda x: np.array([0, 10, 25, 5, 20, 12])[x])


def two_units(rng, n):
    table = line(rng, n)
    return {**table, "feet": (table["x"] * 10.764).round()}


def spare(rng, n, effect):
    return {**several(rng, n, lambda a, b: effect * b), "d": rng.choice(list("klm"), n)}


CLEAN = {
    "One input": lambda rng, n: Study(line(rng, n)),
    "Skewed x": lambda rng, n: Study(line(rng, n, rng.lognormal(size=n))),
    "Whole-number x, sorted by x": lambda rng, n: Study(
        in_order_of("x", line(rng, n, rng.integers(1, 9, n)))
    ),
    "Sorted by y": lambda rng, n: Study(in_order_of("y", line(rng, n, noise=15))),
    "Three inputs": lambda rng, n: Study(several(rng, n)),
    "An input and a category": lambda rng, n: Study(with_category(rng, n)),
    "A cubic, fitted as one": lambda rng, n: Study(
        line(rng, n, shape=lambda x: x**3 / 9), degree=3
    ),
    "Useless spare columns": lambda rng, n: Study(
        {**line(rng, n), "b": rng.normal(size=n), "c": rng.choice(list("klm"), n)}, x=["x"]
    ),
}

FAULTS = {
    "A tenfold slip in y": ("outlier", lambda rng, n: Study(slipped(rng, line(rng, n)))),
    "Five such slips": ("outlier", lambda rng, n: Study(slipped(rng, line(rng, n), slips=5))),
    "Three tenfold slips in x": (
        "outlier",
        lambda rng, n: Study(slipped(rng, line(rng, n), "x", 3)),
    ),
    "A slip, with three inputs": ("outlier", lambda rng, n: Study(slipped(rng, several(rng, n)))),
    "A parabola": ("curve", lambda rng, n: Study(line(rng, n, shape=lambda x: 0.6 * x**2))),
    "A log": ("curve", lambda rng, n: Study(line(rng, n, shape=lambda x: 25 * np.log(x)))),
    "An S-curve": (
        "curve",
        lambda rng, n: Study(line(rng, n, shape=lambda x: 15 * np.tanh(x - 5.5), noise=4)),
    ),
    "A wave": (
        "curve",
        lambda rng, n: Study(line(rng, n, shape=lambda x: 5 * x + 8 * np.sin(2 * x))),
    ),
    "A wave, sorted by x": (
        "curve",
        lambda rng, n: Study(in_order_of("x", line(rng, n, shape=lambda x: 8 * np.sin(2 * x)))),
    ),
    "A bend in a weak input": (
        "curve",
        lambda rng, n: Study(several(rng, n, lambda a, b: 1.2 * b**2)),
    ),
    "Codes as amounts": ("curve", lambda rng, n: Study(codes(rng, n))),
    "Scatter in proportion to x": ("scatter", lambda rng, n: Study(fan(rng, n))),
    "The same, with skewed x": (
        "scatter",
        lambda rng, n: Study(fan(rng, n, rng.lognormal(0, 0.7, n))),
    ),
    "One input in two units": ("collinear", lambda rng, n: Study(two_units(rng, n))),
    "Two random walks": (
        "serial",
        lambda rng, n: Study({"x": drifting(rng, n, 1), "y": drifting(rng, n, 1)}),
    ),
    "A trend with drifting errors": ("serial", lambda rng, n: Study(over_time(rng, n))),
    "A useful spare column": ("unused_columns", lambda rng, n: Study(spare(rng, n, 4), x=["a"])),
}


def studies(make, rows, tables):
    return (make(np.random.default_rng([rows, seed]), rows) for seed in range(tables))


def main(tables):
    print("| Clean tables that draw any concern | 20 rows | 100 | 10,000 |\n|---|---|---|---|")
    for name, make in CLEAN.items():
        sizes = ((20, tables), (100, tables), (10_000, tables // 5))
        rates = (np.mean([bool(s.kinds) for s in studies(make, *size)]) for size in sizes)
        print(f"| {name} | {' | '.join(f'{rate:.1%}' for rate in rates)} |", flush=True)
    print("\n| Fault, at 100 rows | Concern | Found | Its remedy clears it | Another is raised |")
    print("|---|---|---|---|---|")
    for name, (kind, make) in FAULTS.items():
        seen = Counter()
        for study in studies(make, 100, tables // 2):
            seen.update(found=kind in study.kinds, other=bool(set(study.kinds) - {kind}))
            if kind in study.kinds and study[kind].remedy:
                seen.update(offered=1, cleared=kind not in study.following(kind).kinds)
        found, other = (seen[key] / (tables // 2) for key in ("found", "other"))
        cleared = f"{seen['cleared'] / seen['offered']:.1%}" if seen["offered"] else "no remedy"
        print(f"| {name} | `{kind}` | {found:.1%} | {cleared} | {other:.1%} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
