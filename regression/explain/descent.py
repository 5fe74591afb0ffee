"""A run of descent in words and tables."""

import numpy as np

from regression import limits
from regression.descent.rules import stability_limit
from regression.descent.run import Descent
from regression.descent.surface import TOLERANCE, Landscape
from regression.explain.fit import Fit, share_explained
from regression.explain.sheet import Field, Sheet
from regression.formats import count, number, plain, precise, rough, rounded_down


def verdict(run: Descent) -> str:
    """One sentence: how the run ended, and what to do about it."""
    if run.status == "converged":
        return (
            f"Converged: after {count(run.iterations, 'iteration')}, descent matches the exact fit."
        )
    if run.status == "diverged":
        level = np.isclose(run.cost, run.costs[0], rtol=1e-6)
        return (
            f"Diverged: at α = {number(run.learning_rate)} each step overshoots, and the error "
            f"{'never shrinks' if level else 'grows without end'}; this rule is stable below "
            f"α = {rounded_down(run.stable_below)}."
        )
    if run.status == "settled":
        why = (
            f"each step sees only {count(run.recipe.batch_size, 'random row')}, so it hovers; "
            "a lower rate or a larger batch gets closer"
            if run.recipe.rule == "minibatch"
            else "the last rows of each sweep pull it aside; a lower rate gets closer"
        )
        return f"Settled beside the minimum, {gap(run)} above the best cost: {why}."
    return f"Not finished: still {gap(run)} above the best cost, {_outlook(run)}."


def headline(run: Descent) -> dict[str, str]:
    exact = run.landscape.exact
    return {
        "Cost at the start": number(run.costs[0]),
        "Cost at the end": "diverged" if run.status == "diverged" else number(run.cost),
        "Best cost": number(exact.cost),
        "R² of the exact fit": share_explained(exact.r_squared),
    }


def gap(run: Descent) -> str:
    """As a percentage of the best cost, unless that is about zero."""
    best = run.landscape.exact.cost
    if run.landscape.perfect:
        return number(run.cost - best, 3)
    share = run.cost / best - 1
    return "under 0.01%" if share < 1e-4 else f"{rough(100 * share, 2 if share < 1 else 3)}%"


def _outlook(run: Descent) -> str:
    land = run.landscape
    goals = [(run.iterations_to_converge, "converge"), (run.iterations_to_settle, "settle")]
    if not land.perfect and run.cost > 1.01 * land.exact.cost:
        near = lambda: run.iterations_to_cost(1.01 * land.exact.cost)  # noqa: E731
        goals.insert(0, (near, "come within 1% of it"))
    if run.recipe.rule == "minibatch":  # the forecast is for the average path, without the noise
        goals = [(run.iterations_to_converge, "bring it near the minimum")]
    for find, goal in goals:
        if (needed := find()) is not None:
            if needed <= run.iterations:
                return "and more iterations will get closer"
            cure = (
                " (scaling is far quicker)" if needed > limits.ITERATIONS and not land.scale else ""
            )
            return f"needing about {rough(needed)} iterations to {goal}{cure}"
    cure = "raise the rate" if land.scale else "turn scaling on"
    return f"needing over a trillion iterations; {cure}"


def conditioning(land: Landscape) -> str:
    """What the shape of the cost surface costs in iterations."""
    # At α = 1/λmax the error along the valley's floor shrinks by 1 - 1/κ in each iteration.
    kappa = land.condition
    if kappa < 1.001:
        return "Condition number 1: a round bowl, where the best rate needs one step."
    needed = max(np.log(TOLERANCE) / np.log1p(-1 / kappa), 2)
    shape = "an oval bowl" if kappa < 30 else "a narrow valley"
    return (
        f"Condition number {rough(kappa)}: {shape}, where even a well-chosen rate takes about "
        f"{rough(np.ceil(needed), 2)} iterations to cut the error a thousandfold."
    )


def settings(run: Descent) -> str:
    recipe, asked = run.recipe, run.recipe.iterations or run.iterations
    batch = f" of {recipe.batch_size} (seed {recipe.seed})" if recipe.rule == "minibatch" else ""
    return (
        f"{recipe.rule} rule{batch}, {'scaled' if run.landscape.scale else 'unscaled'}, "
        f"α = {precise(run.learning_rate)}, {count(asked, 'iteration')}"
    )


def history(fit: Fit, run: Descent) -> Sheet:
    terms = zip(["Intercept", *fit.data.names], run.path.T, strict=True)
    fields = [
        Field("Iteration", np.arange(len(run.path)), plain),
        Field("Cost", run.costs, number),
        *(Field(name, values, fit.show) for name, values in terms),
    ]
    return Sheet("History of the descent", fields)


def rate_comparison(runs: dict[str, Descent]) -> Sheet:
    def needs(run: Descent) -> str:
        if run.status == "diverged":
            return "never: it diverges"
        needed = run.iterations_to_converge()
        if run.status == "settled" or (needed is None and run.recipe.rule == "row"):
            return "never: it settles beside the minimum"
        if run.recipe.rule == "minibatch" and run.status != "converged":
            return "not at a fixed rate: it is noisy"
        return "over a trillion" if needed is None else rough(needed)

    fields = [
        Field("Run", list(runs)),
        Field("Rule", [run.recipe.rule for run in runs.values()]),
        Field("Learning rate", [run.learning_rate for run in runs.values()], number),
        Field("Iterations to converge", [needs(run) for run in runs.values()]),
    ]
    return Sheet("Learning rates compared", fields)


def comparison_note(run: Descent) -> str:
    limit = rounded_down(stability_limit(run.landscape, "batch"))
    return (
        f"On this data the batch rule is stable below α = {limit}. The slow, good and diverging "
        "rates are about 1%, 35% and 110% of that. To converge is to match the exact line, which "
        "takes longer than to come near its cost."
    )
