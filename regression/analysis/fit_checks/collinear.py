"""Inputs that follow from each other, exactly or nearly, so that their effects cannot be parted.

Nearness is measured between inputs, never between the powers or the levels of one input: by the
variance inflation factor (VIF), in Fox and Monette's form for a category with several terms.
"""

from dataclasses import replace

import numpy as np

from regression.analysis.fit_checks.remedies import dropping
from regression.checks import Floats, Ints
from regression.concerns import Concern
from regression.formats import count, quoted, rough
from regression.linear import factoring
from regression.linear.inference import LeastSquares
from regression.tables import FitData

INFLATED = 10
SEVERE = 100  # below this, inflation is harmless to a coefficient that is still sharply known
SHARP = 10  # standard errors from 0


def can_check(exact: LeastSquares) -> bool:
    """A penalty is itself a cure."""
    problem = exact.problem
    return problem.X.shape[1] > 1 and not problem.penalty and exact.degrees_of_freedom > 0


def concerns(data: FitData, exact: LeastSquares) -> list[Concern]:
    found = [_exact(data, exact)] if exact.dependent else []
    if can_check(exact) and (near := _near(data, exact)):
        found.append(near)
    return found


def _exact(data: FitData, exact: LeastSquares) -> Concern:
    design, terms = exact.problem.design, exact.problem.terms
    causes, inputs, products = [], [], set()
    for k, others in exact.dependent.items():
        own = [data.names[j] for j in design.columns_of(k)]
        sources = dict.fromkeys(data.names[j] for other in others for j in design.columns_of(other))
        apart = [name for name in sources if name not in own]
        if len(own) > 1:
            products.add(frozenset(own))
        else:
            inputs += own
        if not others:
            causes.append(f"“{design.names[k]}” is the same in every row")
        else:
            origin = quoted(apart if apart and len(own) == 1 else (design.names[o] for o in others))
            causes.append(f"“{design.names[k]}” follows exactly from {origin}")
    more = f"; and {len(causes) - 2:,} more" * (len(causes) > 2)
    whose = "it gets" if len(causes) == 1 else "they get"
    sentence = f"{'; '.join(causes[:2])}{more}, so {whose} no coefficient. The fitted values stand."

    if exact.problem.size > exact.rows:
        sentence = (
            f"{count(exact.rows, 'row')} cannot fix {exact.problem.size:,} coefficients, so "
            f"there is none for {quoted((design.names[k] for k in exact.dependent), 4)}."
        )

    kept = tuple(pair for pair in terms.products if frozenset(pair) not in products)
    remedy = dropping(exact.problem, list(dict.fromkeys(inputs)), replace(terms, products=kept))
    return Concern("collinear", sentence, remedy)


def _near(data: FitData, exact: LeastSquares) -> Concern | None:
    """Drops the less useful of the worst pair, again and again, until no input is inflated."""
    problem, first = exact.problem, int(exact.problem.intercept)
    design, left_out = problem.design, set(exact.dependent)
    plain = [
        k
        for k, term in enumerate(design.terms)
        if len(term) == 1 == term[0][1] and k not in left_out
    ]
    owner = np.array([design.columns_of(k)[0] for k in plain])
    columns = problem.R[first:, first:][:, [*plain, -1]]
    lengths = factoring.lengths(columns)
    columns = columns / np.where(lengths > 0, lengths, 1)
    correlations, with_y = columns[:, :-1].T @ columns[:, :-1], columns[:, :-1].T @ columns[:, -1]
    inverse = np.asarray(np.linalg.inv(correlations + 1e-10 * np.eye(len(plain))), float)
    freedom = max(problem.rows - first - len(plain), 1)
    by_chance = (problem.rows - first) / (freedom + 1)  # the VIF of unrelated columns

    blocks = {int(j): np.flatnonzero(owner == j) for j in np.unique(owner)}
    dropped: list[str] = []
    sentence = ""
    while len(blocks) > 1:
        slopes = inverse @ with_y
        noise = max(1 - slopes @ with_y, 1e-12) / freedom
        t = np.abs(slopes) / np.sqrt(noise * np.maximum(inverse.diagonal(), 1))
        vif = {j: _vif(correlations, inverse, block) for j, block in blocks.items()}
        harmed = [
            j
            for j, block in blocks.items()
            if vif[j] > by_chance * (SEVERE if t[block].min() > SHARP else INFLATED)
        ]
        if not harmed:
            break
        worst = max(harmed, key=lambda j: vif[j])
        weights = (np.abs(inverse[blocks[worst]]) / inverse.diagonal()[blocks[worst], None]).max(
            axis=0
        )
        weight = {j: float(weights[block].max()) for j, block in blocks.items() if j != worst}
        partners = sorted(weight, key=lambda j: -weight[j])
        partners = [j for j in partners if weight[j] > 0.25 * weight[partners[0]]]
        sentence = sentence or _sentence(data, worst, partners, vif[worst])

        pair = [worst, *(j for j in partners[:1] if vif[j] > vif[worst] / 2)]
        weaker = min(pair, key=lambda j: t[blocks[j]].max())
        dropped.append(data.names[weaker])
        gone = blocks.pop(weaker)
        inverse = inverse - inverse[:, gone] @ np.linalg.solve(
            inverse[np.ix_(gone, gone)], inverse[gone]
        )
    if not dropped:
        return None
    sentence += " Other inputs overlap too." * (len(dropped) > 1)
    return Concern("collinear", sentence, dropping(problem, dropped))


def _vif(correlations: Floats, inverse: Floats, block: Ints) -> float:
    if len(block) == 1:
        return float(inverse[block[0], block[0]])
    own = np.ix_(block, block)
    return float(np.exp(np.linalg.slogdet(correlations[own] @ inverse[own])[1] / len(block)))


def _sentence(data: FitData, worst: int, partners: list[int], vif: float) -> str:
    size = "over 10,000" if vif > 1e4 else rough(vif, 2)
    others = quoted((data.names[j] for j in sorted(partners)), 4)
    return (
        f"“{data.names[worst]}” nearly follows from {others} "
        f"(variance inflation {size}), so their separate effects are hard to tell apart."
    )
