"""A table with its settings, fitted and checked as the pages and the command line do it."""

from dataclasses import fields, replace

import numpy as np
import pyarrow as pa

from regression.analysis.fit_checks import checks_made, fit_concerns, fit_notes
from regression.linear.least_squares import solve
from regression.linear.problem import Problem
from regression.linear.terms import Terms
from regression.tables import Column, Reading, Table, read_table, select_fit, with_choices


def table_of(columns):
    """As if read from a file with a header, so the first row is on line 2."""
    made = []
    for name, values in columns.items():
        values = np.asarray(values)
        kind = {"U": "text", "M": "dates"}.get(values.dtype.kind, "numbers")
        cells = pa.chunked_array([pa.array(values).cast(pa.string())])
        made.append(
            Column(name, True, kind, cells, values[: 0 if kind == "text" else None].astype(float))
        )
    return Table(made, np.arange(len(values)) + 2, {}, Reading())


class Study:
    """`source` is a file, or columns by name. By default y is fitted on all the others."""

    def __init__(self, source, **settings):
        if isinstance(source, dict):
            settings = {"x": [name for name in source if name != "y"], "y": "y", **settings}
        self.source, self.settings = source, settings
        table = table_of(source) if isinstance(source, dict) else read_table(source)
        if "drop_lines" in settings:
            table = with_choices(table, replace(table.reading, drop_lines=settings["drop_lines"]))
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
