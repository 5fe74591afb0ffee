"""Timing two things fairly on a noisy machine, and printing the table."""

import time
from collections.abc import Callable, Sequence
from statistics import median
from typing import Any

import numpy as np


def seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def in_turn(jobs: Sequence[Callable[[], float]], rounds: int) -> list[float]:
    """Each job's median. They take turns, so that a slow spell falls on all of them."""
    times = [[job() for job in jobs] for _ in range(rounds)]
    return [median(column) for column in zip(*times, strict=True)]


def race(
    job: str, peer: str, target: float | None, ours: Callable[[], Any], theirs: Callable[[], Any]
) -> None:
    """Checks that both give the same answer, which also warms them up, then times them."""
    np.testing.assert_allclose(ours(), theirs(), rtol=1e-6, err_msg=job)
    compare(job, peer, target, *in_turn([lambda: seconds(ours), lambda: seconds(theirs)], 5))


def compare(job: str, peer: str, target: float | None, ours: float, theirs: float) -> None:
    ratio = theirs / ours
    outcome = "" if target is None else f"{target:.3g}x{'' if ratio >= target else ': **missed**'}"
    row(
        job,
        peer,
        duration(ours),
        duration(theirs),
        f"{ratio:.{0 if ratio > 20 else 1 if ratio > 1.5 else 2}f}x",
        outcome,
    )


def duration(value: float) -> str:
    return f"{value:.2f} s" if value >= 1 else f"{value * 1000:.{int(value < 0.02)}f} ms"


def heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    columns = columns or ("Job", "Peer", "Ours", "Peer's", "Ratio", "Target")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)
