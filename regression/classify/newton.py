"""Newton's method, on a stack of losses at once:

    θ = θ - Hessian⁻¹ · gradient

Near a finite optimum the steps shrink very fast. With separated classes they never shrink: each
adds about 1 to the log-odds of the separated rows, until the loss is flat in that direction.
"""

import numpy as np

from regression.checks import Flags, Floats
from regression.classify.log_loss import LogLoss

MOST_STEPS = 100
TOLERANCE = 1e-6  # of the last step, which leaves a much smaller error behind it
FLOOR = 1e-13  # added to a scaled matrix's eigenvalues, so that it can always be factorised


def minimise(loss: LogLoss, theta: Floats, unit: Floats) -> tuple[Floats, Flags]:
    """Each set's last θ, and whether that is its optimum.

    `unit` is each term's standard deviation, or 0 to leave its coefficient as it is.
    """
    found, converged = theta.copy(), np.zeros(len(theta), bool)
    sets, shape = np.arange(len(theta)), (-1, *theta.shape[1:])
    theta, unit = theta.reshape(len(sets), -1), np.tile(unit, theta.shape[1])
    step, slope, size = np.zeros_like(theta), np.zeros(len(sets)), np.full(len(sets), np.inf)
    stale, rough = True, True

    for _ in range(MOST_STEPS):
        P = loss.probabilities(theta.reshape(shape))
        gradient = loss.gradient(theta.reshape(shape), P).reshape(theta.shape)
        hopeless = np.zeros(len(sets), bool)
        if stale:
            inverse, flat = invert(loss.rough_hessian(P) if rough else loss.hessian(P), unit > 0)
            if rough and flat.any():
                rough, (inverse, flat) = False, invert(loss.hessian(P), unit > 0)
            hopeless = flat | loss.is_unbounded(P)

        # A step that ended well up the far side of the valley is taken back by half.
        back = np.vecdot(gradient, step) < -slope / 4
        step = np.where(back[:, None], step / 2, (inverse @ gradient[:, :, None])[:, :, 0])
        slope = np.where(back, slope / 2, np.vecdot(gradient, step))
        theta = theta - np.where(back[:, None], -step, step)

        before, size = size, (np.abs(step) * unit / (1 + np.abs(theta) * unit)).max(axis=1)
        hopeless |= ~back & (slope < 1e-12) & (size > np.maximum(before / 2, 1e-4))  # no gain left
        done = ~back & ((size < TOLERANCE) | hopeless)
        found[sets], converged[sets] = theta.reshape(shape), done & ~hopeless
        if done.all():
            break
        # The Hessian is the costly part, and only sets the pace: the gradient decides where θ ends.
        # So a rough one, or the last one, will do for as long as the steps keep shrinking.
        far, slow = size > 0.05, back | (size > before / 4)
        stale = bool((far | slow)[~done].any())
        rough = rough and not (back | (slow & ~far & (before < 0.01)))[~done].any()
        if done.any():
            on = ~done
            loss, sets, theta, unit, inverse = loss[on], sets[on], theta[on], unit[on], inverse[on]
            step, slope, size = step[on], slope[on], size[on]
    return found, converged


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
