"""The same path as the loop's, far sooner.

On squared error an update is linear in the state z = (θ, velocity, 1). So the plain update,
applied to the columns of an identity matrix, gives its own matrix M, with z ← M z. Then M² takes
two steps at once, M⁴ takes four, and 100,000 iterations cost 17 matrix products.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np

from regression import limits
from regression.checks import Flags, Floats, Ints
from regression.descent import loop
from regression.descent.rules import RULES, update
from regression.descent.settings import Settings
from regression.descent.surface import Surface

Batch = tuple[Floats, Floats, int]  # A, y and m

NARROW = 12  # a state this short has a matrix so small that thousands fit side by side
WIDE = 20  # past this many coefficients, a sweep goes a block of rows at a time
DOUBLINGS = 30  # a forecast looks 2³⁰ iterations ahead: about a billion


def descend_at_random(surface: Surface, theta: Floats, settings: Settings, count: int) -> Floats:
    """The path of a random rule, whose every iteration has a matrix of its own."""
    z = state(theta, settings)
    if len(z) > NARROW or RULES[settings.rule].sweeps:
        return loop.descend(surface, theta, settings, count)
    path = [z[None]]
    for batches in _in_bulk(surface, settings, count):
        path.append(_follow(_matrices(surface, settings, batches), path[-1][-1])[1:])
    return np.concatenate(path)[:, : len(theta)]


def state(theta: Floats, settings: Settings) -> Floats:
    """z at the start. With no momentum the velocity is forgotten at once, so it is left out."""
    return np.concatenate([theta, np.zeros(len(theta) * bool(settings.momentum)), [1]])


def iteration(surface: Surface, settings: Settings) -> Floats:
    """The matrix of one iteration. For a random rule, of the average one."""
    if not RULES[settings.rule].sweeps:
        return _matrices(surface, settings, np.broadcast_to(0, (1, 1, surface.m)))[0]
    [batches] = next(loop.epochs(surface.m, settings))
    each = replace(settings, learning_rate=settings.learning_rate / len(batches))
    return (_sweep_in_blocks if in_blocks(surface, each) else _sweep)(surface, each, batches)


def _matrices(surface: Surface, settings: Settings, lanes: Ints) -> Floats:
    """For each lane of batches, the matrix of its updates."""
    batches = map(surface.take, lanes.swapaxes(0, 1))
    return _on_identity(surface, settings, batches, len(lanes), surface.size)


def _on_identity(
    surface: Surface, settings: Settings, batches: Iterable[Batch], lanes: int, k: int
) -> Floats:
    """The loop's body, run on the columns of an identity, in each lane. θ has k entries."""
    identity = np.eye(len(state(np.zeros(k), settings)))
    z = np.array(np.broadcast_to(identity, (lanes, *identity.shape)), order="F")
    theta, velocity, one = z[:, :k], z[:, k:-1], z[:, -1:]
    for A, y, m in batches:
        A = A.view(_SideBySide) if lanes > len(identity) else A
        gradient = surface.gradient(theta, A, y[..., None] * one, m)
        velocity = velocity if settings.momentum else np.zeros(1)
        theta, velocity = update(
            theta, velocity, gradient, settings.learning_rate, settings.momentum
        )
    z[:, :k] = theta
    if settings.momentum:
        z[:, k:-1] = velocity
    return np.ascontiguousarray(z)


def _sweep(surface: Surface, settings: Settings, batches: Ints) -> Floats:
    """Cut the sweep into lanes, work them all side by side, and then join them in order."""
    width = len(state(np.zeros(surface.size), settings))
    lanes = min(int(8 * len(batches) ** 0.5), 2**16 // width**2 + 1, len(batches))
    whole = len(batches) // lanes * lanes
    parts = [batches[:whole].reshape(lanes, -1, batches.shape[1]), batches[whole:, None]]
    steps = np.concatenate([_matrices(surface, settings, part) for part in parts if len(part)])
    while len(steps) > 1:
        paired = len(steps) // 2 * 2
        steps = np.concatenate([steps[1::2] @ steps[:paired:2], steps[paired:]])
    return steps[0]


def in_blocks(surface: Surface, settings: Settings) -> bool:
    """Whether a sweep is wide, and moves θ only along its rows: no penalty and no momentum."""
    return surface.size > WIDE and not (surface.problem.penalty or settings.momentum)


def _sweep_in_blocks(surface: Surface, settings: Settings, batches: Ints) -> Floats:
    """A few rows move θ in only a few directions, Q. So run their updates on the short Qᵀθ."""
    M, size = np.eye(surface.size + 1), batches.shape[1]
    each = min(-(-int(2 * surface.size**0.5) // size), len(batches))  # batches in a block
    whole = len(batches) // each * each
    blocks = batches[:whole].reshape(-1, each * size)
    parts = [blocks[some] for some in limits.in_parts(len(blocks), 2**16 // (each * size) ** 2)]
    for rows in parts + [batches[whole:].reshape(1, -1)] * (whole < len(batches)):
        A, y = surface.design(rows), surface.problem.y[rows]
        Q, R = np.linalg.qr(A.mT)  # A θ = Rᵀ (Qᵀθ)
        narrow = ((R.mT[:, i], y[:, i], size) for i in limits.in_parts(rows.shape[1], size))
        steps = _on_identity(surface, settings, narrow, len(rows), Q.shape[2])
        moves = (steps - np.eye(steps.shape[1]))[:, :-1]
        for directions, move in zip(Q, moves, strict=True):
            M[:-1] += directions @ (move[:, :-1] @ directions.T @ M[:-1])
            M[:-1, -1] += directions @ move[:, -1]
    return M


class _SideBySide(np.ndarray):
    """A stack of tiny matrices. NumPy's @ takes them one by one; this takes them all together."""

    def __matmul__(self, other: Any) -> Any:
        return np.einsum("...ij,...jk->...ik", self, other)


def _in_bulk(surface: Surface, settings: Settings, left: int) -> Iterator[Ints]:
    """The batches of a random rule, many iterations at a time."""
    epochs = loop.epochs(surface.m, settings)
    most = max(limits.CHUNK // 20 // (surface.size * settings.batch_size), 1)
    while left:
        count = -(-min(left, most) // (surface.m // settings.batch_size))
        batches = np.concatenate(list(islice(epochs, count)))[:left]
        yield from np.split(batches, range(most, len(batches), most))
        left -= len(batches)


def repeat(M: Floats, z: Floats, count: int) -> Floats:
    """z and the `count` states after it. Each round doubles the known part of the path."""
    path = np.empty((count + 1, len(z)))
    path[0], known = z, 1
    while known <= count:
        early = path[: min(known, count + 1 - known)]
        path[known : known + len(early)] = early @ M.T
        M, known = M @ M, 2 * known
    return path


def _follow(steps: Floats, z: Floats) -> Floats:
    """z and the state after each step: every second one first, then those in between."""
    if len(steps) == 0:
        return z[None]
    path = np.empty((len(steps) + 1, len(z)))
    path[::2] = _follow(steps[1::2] @ steps[:-1:2], z)
    path[1::2] = np.matvec(steps[::2], path[:-1:2])
    return path


def is_stable(M: Floats) -> bool:
    """Whether repeating M shrinks every error: each eigenvalue lies inside the unit circle."""
    if not np.abs(M).max() < 1e150:
        return False
    eigenvalues = np.linalg.eigvals(M[:-1, :-1])
    moving = eigenvalues[np.abs(eigenvalues - 1) > 1e-9]  # a direction that stays put is harmless
    return bool((np.abs(moving) < 1 - 1e-13).all())


class Forecast:
    """Where a stable M leads from z, found without walking there. M may be a stack."""

    def __init__(self, M: Floats, z: Floats, doublings: int = DOUBLINGS) -> None:
        self.z, self.leaps = z, [M]  # 1, 2, 4, 8, ... iterations at once
        for _ in range(doublings):
            leap = self.leaps[-1]
            arrived = np.abs(leap[..., :-1]).max() < 1e-30  # nothing is left of the start
            self.leaps.append(leap if arrived else leap @ leap)

    @property
    def end(self) -> Floats:
        return self.leaps[-1] @ self.z

    def after(self, iterations: int) -> Floats:
        z = self.z
        for power, leap in enumerate(self.leaps[: iterations.bit_length()]):
            if iterations >> power & 1:
                z = np.matvec(leap, z)
        return z

    def from_when(self, good: Callable[[Floats], Flags]) -> int | None:
        """The iteration from which every state is good, or None if that is out of sight.

        Momentum can swing out again, so this looks for the last bad state, ever more closely.
        """
        bad = np.flatnonzero(~good(np.array([leap @ self.z for leap in self.leaps])))
        if len(bad) and bad[-1] == len(self.leaps) - 1:
            return None
        last, z = -1, self.z
        first, power = 0, max(int(bad.max(initial=0)) - 5, 0)
        while True:
            states = repeat(self.leaps[power], z, 256)
            if len(bad := np.flatnonzero(~good(states))):
                last = first = first + int(bad[-1]) * 2**power
                z = states[bad[-1]]
            if power == 0:
                return last + 1
            power = max(power - 4, 0)
