"""The three update rules. One iteration, with learning rate α and m rows, is:

    batch       θ -= α · Aᵀ(A θ - y) / m
    row         for each row i in order:  θ -= (α / m) · (aᵢ·θ - yᵢ) · aᵢ
    minibatch   the batch rule on a few rows drawn at random

Each is written as a step on the state z = (θ - θ*, 1); see `steps`. Row i's error aᵢ·θ - yᵢ is
uᵢ·z, with uᵢ a row of `Landscape.augmented`.
"""

from collections.abc import Iterator

import numpy as np

from regression.checks import Floats, Ints
from regression.descent import steps
from regression.descent.surface import Landscape
from regression.limits import CHUNK

RULES = ("batch", "row", "minibatch")
NARROW = 8  # up to this many coefficients, a step is so small that thousands fit side by side


def batch_step(land: Landscape, rate: float) -> Floats:
    """The gradient is H e, so D = -α H."""
    step = np.zeros((land.size + 1, land.size + 1))
    step[:-1, :-1] = -rate * land.H
    return step


def row_step(land: Landscape, rate: float) -> Floats:
    """A whole sweep through the rows, as one step."""
    sweep = _sweep_in_lanes if land.size <= NARROW else _sweep_in_blocks
    with np.errstate(all="ignore"):  # an unstable sweep overflows, which `is_stable` reports
        return sweep(land.augmented, rate / land.rows)


def _sweep_in_lanes(U: Floats, eta: float) -> Floats:
    """Cut the rows into lanes, sweep all the lanes side by side, and join them in order."""
    rows, width = U.shape
    lanes = min(int(4 * rows**0.5), rows)
    length = -(-rows // lanes)
    padded = np.zeros((width, lanes * length))  # a row of zeros changes nothing
    padded[:, :rows] = U.T
    D = np.zeros((width, width, lanes))
    for u in padded.reshape(width, lanes, length).transpose(2, 0, 1).copy():
        error = u + np.einsum("il,ijl->jl", u[:-1], D[:-1])  # uᵀ(I + D), after the rows so far
        D[:-1] -= (eta * u[:-1, None]) * error
    return steps.compose(D.transpose(2, 0, 1).copy())


def _sweep_in_blocks(U: Floats, eta: float) -> Floats:
    """Take the rows a block at a time.

    Row i meets the error sᵢ = uᵢ·z - η · sum over j < i of (aᵢ·aⱼ) sⱼ: a triangular system.
    """
    from scipy.linalg import solve_triangular

    D = np.zeros((U.shape[1], U.shape[1]))
    for first in range(0, len(U), 96):
        u = U[first : first + 96]
        a = u[:, :-1]
        errors = solve_triangular(
            eta * a @ a.T, u + u @ D, lower=True, unit_diagonal=True, check_finite=False
        )
        D[:-1] -= eta * a.T @ errors
    return D


def minibatches(rows: int, size: int, count: int, seed: int, most: int) -> Iterator[Ints]:
    """`count` batches, in arrays of at most `most`. Rows are dealt from repeated shuffles."""
    rng = np.random.default_rng(seed)
    per_shuffle = rows // size
    while count > 0:
        shuffles = -(-min(count, most) // per_shuffle)
        order = rng.permuted(np.tile(np.arange(rows), (shuffles, 1)), axis=1)
        batches = order[:, : per_shuffle * size].reshape(-1, size)[:count]
        yield from np.split(batches, range(most, len(batches), most))
        count -= len(batches)


def minibatch_path(
    land: Landscape, rate: float, start: Floats, count: int, size: int, seed: int
) -> Floats:
    width = land.size + 1
    most = max(1, CHUNK // 8 // (width * max(size, min(width, NARROW))))
    path = [start[None]]
    for batches in minibatches(land.rows, size, count, seed, most):
        U, z = land.augmented[batches], path[-1][-1]
        pull = -rate / size * U.transpose(0, 2, 1)
        pull[:, -1] = 0  # the 1 that ends the state never moves
        if land.size <= NARROW:
            path.append(steps.follow(pull @ U, z)[1:])
        else:
            path.append(np.array([z := z + p @ (u @ z) for p, u in zip(pull, U, strict=True)]))
    return np.concatenate(path)


def stability_limit(land: Landscape, rule: str, batch_size: int = 8) -> float:
    """The learning rate below which the rule is stable."""
    steepest = float(land.curvatures[0])
    if rule == "batch" or (rule == "minibatch" and batch_size >= land.rows):
        return 2 / steepest
    if rule == "minibatch":  # on the safe side: it holds even if the longest row is always drawn
        return 2 / (steepest + (land.longest_row - steepest) / batch_size)

    # Below `safe` no single row overshoots. Climb to the first unstable rate, then close in.
    safe, stride = 2 * land.rows / land.longest_row, 1.5
    while steps.is_stable(row_step(land, safe * stride)):
        safe *= stride
    for _ in range(7):
        stride **= 0.5
        if steps.is_stable(row_step(land, safe * stride)):
            safe *= stride
    return safe
