"""A run of descent in words and tables. Each sentence is computed from the run."""

from collections.abc import Callable

import numpy as np

from regression.concerns import Remedy
from regression.descent import advice
from regression.descent.logistic import LogisticDescent
from regression.descent.rules import RULES
from regression.descent.run import Descent
from regression.descent.settings import Settings
from regression.descent.surface import Surface
from regression.descent.verdict import TOLERANCE, stable_below
from regression.explain.sheet import Field, Sheet
from regression.formats import count, listed, number, plain, precise, quoted, rough, rounded_down


def verdict(run: Descent) -> str:
    """How the run ended."""
    if run.status == "converged":
        after = count(run.iterations, "iteration")
        return f"Converged: after {after}, descent matches the exact fit."
    if run.status == "diverged":
        return (
            f"Diverged: at α = {number(run.learning_rate)} {_growth(run)}; these settings are "
            f"stable below α = {rounded_down(run.stable_below)}."
        )
    if run.status == "settled":
        return _bouncing(run) if len(run.later_costs) else _pulled_aside(run)
    return f"Not finished: still {_gap(run, run.cost)} above the best cost, {_outlook(run)}."


def _growth(run: Descent) -> str:
    if run.iterations == 0:
        return f"the first {'sweep' if RULES[run.settings.rule].sweeps else 'step'} overflows"
    if run.iterations < run.settings.iterations:
        return f"the cost overflows in iteration {run.iterations + 1:,}, so the run stops there"
    if len(run.later_costs):
        more = count(len(run.later_costs), "more iteration")
        reached = number(run.later_costs[-1], 2)
        return f"the steps overshoot, and {more} would take the cost to {reached}"
    level = np.isclose(run.cost, run.costs[0], rtol=1e-6)
    return f"the steps overshoot, and the error {'never shrinks' if level else 'grows without end'}"


def _bouncing(run: Descent) -> str:
    return (
        f"Settled into bouncing, as each step sees only {count(run.settings.batch_size, 'row')}: "
        f"the cost went from {number(run.costs[0])} to {number(run.cost)}, and would go on moving "
        f"between {number(run.later_costs.min(), 3)} and {number(run.later_costs.max(), 3)}."
    )


def _pulled_aside(run: Descent) -> str:
    assert run.forecast
    end = float(run.surface.cost(run.forecast.end[None, : run.surface.size])[0])
    why = "the last rows of each sweep pull it aside"
    if end > 1.001 * run.cost:
        return (
            f"Settling away from the minimum: the cost is {number(run.cost)} and rising, to "
            f"{number(end)} in the end, as {why}."
        )
    if run.cost > run.costs[0]:
        return (
            f"Settled away from the minimum: the cost rose from {number(run.costs[0])} to "
            f"{number(run.cost)}, as {why}."
        )
    return f"Settled beside the minimum, {_gap(run, run.cost)} above the best cost, as {why}."


def _outlook(run: Descent) -> str:
    if len(run.later_costs):
        more = count(len(run.later_costs), "more iteration")
        return f"and {more} would leave it {_gap(run, run.later_costs[-1])} above"
    near = 1.01 * run.surface.exact.cost
    goals: list[tuple[Callable[[], int | None], str]] = [(run.iterations_to_converge, "converge")]
    if not run.surface.perfect and run.cost > near:
        goals.insert(0, (lambda: run.iterations_to_cost(near), "stay within 1% of it"))
    for find, goal in goals:
        if (needed := find()) is not None and needed > run.iterations:
            left = needed - run.iterations
            return f"needing about {rough(left)} more iteration{'s' * (left > 1)} to {goal}"
    return "and a billion iterations would not bring it to the minimum"


def _gap(run: Descent, cost: float) -> str:
    """As a percentage of the best cost, unless that is about zero."""
    best = run.surface.exact.cost
    return number(cost - best, 3) if run.surface.perfect else _share_above(cost, best)


def _share_above(cost: float, best: float) -> str:
    share = cost / best - 1
    return "under 0.01%" if share < 1e-4 else f"{rough(100 * share, 2 if share < 1 else 3)}%"


def logistic_verdict(run: LogisticDescent) -> str:
    surface, settings = run.surface, run.settings
    if run.status == "converged":
        return (
            f"Converged: after {count(run.iterations, 'iteration')}, descent gives the same "
            "probabilities as Newton's method."
        )
    if run.status == "diverged":
        stops = f" The cost overflows in iteration {run.iterations + 1:,}, so the run stops there."
        return (
            f"Diverged: at α = {number(settings.learning_rate)} the steps jump over the minimum, "
            f"and never come to rest; that needs α below "
            f"{rounded_down(surface.stable_below(settings.momentum), 3)}."
        ) + stops * (run.iterations < settings.iterations)
    gap = _share_above(run.cost, surface.best_cost)
    if run.status == "settled":
        return f"Settled into a cycle, {gap} above the best cost: the steps jump over the minimum."
    return f"Not finished: still {gap} above the best cost."


def remedy(own: Settings, better: Settings) -> Remedy:
    """The advice, as one click."""
    words = {
        "rule": f"the rule “{RULES[better.rule].title}”",
        "scale": "scaling",
        "learning_rate": f"a learning rate of {precise(better.learning_rate)}",
        "iterations": count(better.iterations, "iteration"),
        "momentum": f"a momentum of {precise(better.momentum)}",
    }
    changes = advice.changes(own, better)
    return Remedy(f"Use {listed(words[name] for name in changes)}", changes)


def way_out(run: Descent, better: Settings | None) -> str:
    """What converges; or if nothing does, why not."""
    if run.status == "converged":
        return ""
    if better:
        return f"It converges with {remedy(run.settings, better).action.removeprefix('Use ')}."
    nothing = "No settings within the controls' ranges converge"
    if terms := advice.nearly_dependent(run.surface):
        names = quoted(run.terms[j] for j in terms)
        return f"{nothing}, since {names} are nearly dependent; the exact fit is not affected."
    cause = "the start is too far away" if run.settings.start else "rounding hides the last steps"
    return f"{nothing}, since {cause}; the exact fit is not affected."


def conditioning(surface: Surface) -> str:
    """What the shape of the cost surface costs in iterations."""
    # At α = 1 / (largest curvature), the error along the floor shrinks by 1 - 1/κ each iteration.
    kappa = surface.condition
    if kappa < 1.001:
        return "The cost is a round bowl, equally steep all round, so α = 1 needs only one step."
    needed = max(np.log(TOLERANCE) / np.log1p(-1 / kappa), 2)
    return (
        f"The cost is {'an oval bowl' if kappa < 30 else 'a narrow valley'}, {rough(kappa)} times "
        "as steep across as along (its condition number). At the rate that suits its walls, "
        f"cutting the error a thousandfold takes about {rough(np.ceil(needed), 2)} iterations "
        "without momentum."
    )


def settings(chosen: Settings) -> str:
    rule = RULES[chosen.rule]
    parts = [
        rule.title.lower() + f" of {chosen.batch_size} (seed {chosen.seed})" * rule.random,
        "scaled" if chosen.scale else "unscaled",
        f"α = {precise(chosen.learning_rate)}",
        *[f"momentum {precise(chosen.momentum)}"] * bool(chosen.momentum),
        count(chosen.iterations, "iteration"),
    ]
    return ", ".join(parts)


def history(run: Descent) -> Sheet:
    terms = zip(["Intercept", *run.terms], run.path.T, strict=True)
    fields = [
        Field("Iteration", np.arange(len(run.path)), plain),
        Field("Cost", run.costs, number),
        *(Field(name, values, number) for name, values in terms),
    ]
    return Sheet("History of the descent", fields)


def rate_comparison(runs: dict[str, Descent]) -> Sheet:
    def needs(run: Descent) -> str:
        if run.status == "diverged":
            return "never: it diverges"
        if len(run.later_costs) and run.status != "converged":
            return "no set number: it is noisy"
        needed = run.iterations_to_converge()
        if needed is None:
            return "never: it settles aside" if run.status == "settled" else "over a billion"
        return rough(needed)

    fields = [
        Field("Run", list(runs)),
        Field("Rule", [RULES[run.settings.rule].title for run in runs.values()]),
        Field("Learning rate", [run.learning_rate for run in runs.values()], number),
        Field("Iterations to converge", [needs(run) for run in runs.values()]),
    ]
    return Sheet("Learning rates compared", fields)


def comparison_note(runs: dict[str, Descent]) -> str:
    slow = runs["Slow"]
    momentum = f" with momentum {precise(slow.settings.momentum)}" * bool(slow.settings.momentum)
    return (
        f"Stepping on all rows{momentum} is stable here below α = "
        f"{rounded_down(stable_below(slow.surface, slow.settings))}. The slow, good and diverging "
        "rates are about 1%, 35% and 110% of that. To converge is to match the exact fit, which "
        "takes longer than to come near its cost."
    )
