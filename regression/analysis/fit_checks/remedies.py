"""The remedy that drops inputs from a model."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from regression.analysis.fit_checks.trial import sample_rows
from regression.checks import InputError
from regression.concerns import Remedy
from regression.formats import quoted
from regression.linear.least_squares import solve
from regression.linear.problem import Problem
from regression.linear.terms import Terms


def dropping(problem: Problem, names: Sequence[str], terms: Terms | None = None) -> Remedy | None:
    """These inputs go, with the terms that need them. None if no model would be left."""
    kept = [j for j, one in enumerate(problem.design.inputs) if one.name not in names]
    inputs = tuple(problem.design.inputs[j] for j in kept)
    x = tuple(one.name for one in inputs)
    terms = (terms or problem.terms).within([*x, problem.target])
    rows = sample_rows(problem)
    X, y = problem.X[rows][:, kept], problem.outcome[rows]
    for degree in range(terms.degree, 0, -1):  # what is left may support a lower degree
        with suppress(InputError):
            terms = replace(terms, degree=degree)
            solve(Problem(X, y, inputs, problem.target, terms, problem.penalty, problem.intercept))
            settings = terms.changes_from(problem.terms)
            if not names:
                return Remedy("Drop that product", settings) if settings else None
            return Remedy(f"Drop {quoted(names, 4)}", {"x": x, **settings})
    return None
