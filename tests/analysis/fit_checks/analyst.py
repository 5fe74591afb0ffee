"""A table with its settings, fitted and checked as the pages and the command line do it."""

from dataclasses import fields

import pandas as pd

from regression.analysis.fit_checks import checks_made, fit_concerns, fit_notes
from regression.linear.least_squares import solve
from regression.linear.problem import Problem
from regression.linear.terms import Terms
from regression.tables import read_table, select_fit


class Study:
    """`source` is a file, or columns by name. By default y is fitted on all the others."""

    def __init__(self, source, **settings):
        if isinstance(source, dict):
            settings = {"x": [name for name in source if name != "y"], "y": "y", **settings}
            source = pd.DataFrame(source).to_csv(index=False).encode()
        self.source, self.settings = source, settings
        table = read_table(source, drop_lines=settings.get("drop_lines", ()))
        self.data = data = select_fit(
            table, settings.get("x", ()), settings.get("y"), group=settings.get("group")
        )
        terms = Terms(**{f.name: settings[f.name] for f in fields(Terms) if f.name in settings})
        penalty = settings.get("penalty", 0)
        problem = Problem(data.X, data.y, data.inputs, data.target.name, terms, penalty)
        self.exact = solve(problem, settings.get("robust", False))
        self.concerns = fit_concerns(data, self.exact)
        self.kinds = [concern.kind for concern in self.concerns]

    @property
    def checks(self):
        return checks_made(self.data, self.exact)

    @property
    def notes(self):
        return fit_notes(self.data, self.exact)

    def __getitem__(self, kind):
        return self.concerns[self.kinds.index(kind)]

    def following(self, kind):
        """The study after that concern's remedy."""
        return Study(self.source, **{**self.settings, **self[kind].remedy.settings})
