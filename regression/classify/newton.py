"""Newton's method, on a stack of losses at once:

    θ = θ - Hessian⁻¹ · gradient

Near a finite optimum the steps shrink very fast. With separated classes they never shrink: each
adds about 1 to the log-odds of the separated rows, until the loss is flat in that direction.
"""

import numpy as np

from regression.checks import Flags, Floats
from regression.classify.stacked_loss import StackedLoss

MOST_STEPS = 100
TOLERANCE = 1e-6  # of the last step, which leaves a much smaller error behind it
FLOOR = 1e-13  # added to a scaled matrix's eigenvalues, so that it can always be factorised


def minimise(loss: StackedLoss, start: Floats, unit: Floats) -> tuple[Floats, Flags]:
    """Each set's last θ, and whether that is its optimum.

    `unit` is the standard deviation of each coefficient's term, or 0 to leave it as it is.
    """
    found, converged = start.copy(), np.zeros(len(start), bool)
    theta, sets, safeguards = start, np.arange(len(start)), Safeguards(unit)

    for _ in range(MOST_STEPS):
        gradient = loss.gradient(theta)
        inverse_hessian = safeguards.inverse_hessian(loss, theta)
        step = np.matvec(inverse_hessian, gradient)
        theta = theta - safeguards.unless_overshot(step, gradient)

        arrived, going = safeguards.review(loss, theta)
        found[sets], converged[sets] = theta, arrived
        if not going.any():
            break
        if not going.all():
            loss, theta, sets = loss[going], theta[going], sets[going]
            safeguards.keep(going)
    return found, converged


class Safeguards:
    """What the bare method lacks: a way back from a step too far, a time to stop, and thrift.

    The Hessian is the costly part, and only sets the pace: the gradient decides where θ ends. So a
    rough one, or the last one, will do for as long as the steps keep shrinking.
    """

    def __init__(self, unit: Floats) -> None:
        self.unit, self.rough, self.stale = unit, True, np.ones(len(unit), bool)
        self.inverse = np.empty((*unit.shape, unit.shape[1]))
        self.step = np.zeros_like(unit)  # the last one
        self.gain = np.zeros(len(unit))  # how far the loss would fall along it, were it straight
        self.size = np.full(len(unit), np.inf)  # of that step, relative to θ

    def inverse_hessian(self, loss: StackedLoss, theta: Floats) -> Floats:
        self.no_optimum = np.zeros(len(theta), bool)
        if (stale := self.stale).any():
            some = loss if stale.all() else loss[stale]
            hessian = some.hessian(theta[stale], self.rough)
            self.inverse[stale], flat = invert(hessian, self.unit[stale] > 0)
            if self.rough and flat.any():  # it may only be that the sample missed some rows
                self.rough = False
                return self.inverse_hessian(loss, theta)
            self.no_optimum[stale] = flat | some.is_unbounded(theta[stale])
        return self.inverse

    def unless_overshot(self, step: Floats, gradient: Floats) -> Floats:
        """This step; or if the last one ended well up the far side of the valley, half way back."""
        self.overshot = np.vecdot(gradient, self.step) < -self.gain / 4
        self.step = np.where(self.overshot[:, None], self.step / 2, step)
        self.gain = np.where(self.overshot, self.gain / 2, np.vecdot(gradient, step))
        return np.where(self.overshot[:, None], -self.step, step)

    def review(self, loss: StackedLoss, theta: Floats) -> tuple[Flags, Flags]:
        """After a step: which sets are at their optimum, and which should go on."""
        before, unit, overshot = self.size, self.unit, self.overshot
        self.size = size = (np.abs(self.step) * unit / (1 + np.abs(theta) * unit)).max(axis=1)
        drifting = (self.gain < 1e-12) & (size > np.maximum(before / 2, 1e-4))
        no_optimum = self.no_optimum | drifting
        going = overshot | ~(no_optimum | (size < TOLERANCE))

        far, slow = size > 0.05, overshot | (size > before / 4)
        cheap = self.rough and loss.is_large  # a sample's Hessian costs less than a gradient
        self.stale = far | slow | (cheap & (size > 1e-3))
        self.rough &= not (overshot | (slow & ~far & (before < 0.01)))[going].any()
        return ~going & ~no_optimum, going

    def keep(self, sets: Flags) -> None:
        self.unit, self.inverse, self.stale = self.unit[sets], self.inverse[sets], self.stale[sets]
        self.step, self.gain, self.size = self.step[sets], self.gain[sets], self.size[sets]


def invert(H: Floats, free: Flags) -> tuple[Floats, Flags]:
    """The inverse over the free coefficients, and whether the loss is flat along any of them."""
    scaled, scale = _scaled(H, free)
    flat = _pivots(scaled).min(axis=1) < 10 * FLOOR
    return np.linalg.inv(scaled) * scale * scale.mT, flat


def independent(products: Floats) -> Flags:
    """From AᵀA: which columns of A are not, to five digits, combinations of those before them."""
    return _pivots(_scaled(products, np.ones(products.shape[:2], bool))[0]) > 1e-10


def _scaled(H: Floats, free: Flags) -> tuple[Floats, Floats]:
    """H with a diagonal of 1s; a coefficient that is not free is cut off from the others."""
    size = np.einsum("spp->sp", H)
    scale = (free / np.sqrt(np.where(size > 1e-250, size, np.inf)))[:, None]
    scaled = H * scale * scale.mT
    np.einsum("spp->sp", scaled)[...] += FLOOR + ~free
    return scaled, scale


def _pivots(scaled: Floats) -> Floats:
    """The share of each column that the columns before it leave unexplained."""
    return np.einsum("spp->sp", np.linalg.cholesky(scaled)) ** 2
