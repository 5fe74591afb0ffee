"""The player: any number of panels, moving together through the iterations of a run."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from pages.ui import browser
from pages.ui.charts import views
from pages.ui.charts.panels import Panel
from pages.ui.charts.plots import DESCENT, EXACT


@dataclass(frozen=True, eq=False)
class Film:
    panels: Sequence[Panel]  # a phone shows the first two with the controls, so put the cost there
    iterations: Sequence[int]  # the one that each frame shows
    total: int  # as many as were asked for
    costs: Sequence[str]  # for each frame, such as "cost 18.87"
    models: Sequence[str]  # for each frame, beside descent's colour: "Descent: y = 2 + 3 × x"
    target: str  # beside the exact fit's colour
    note: str = ""  # why the frames stop before `total`, if they do
    waits: bool = False  # stay on the first frame, instead of playing

    @cached_property
    def json(self) -> str:
        more = {"colours": {"descent": DESCENT, "exact": EXACT}, "plotly": views.plotly_url()}
        panels = [panel.for_browser() for panel in self.panels]
        return json.dumps(vars(self) | more | {"panels": panels})


def play(
    film: Film,
    on_pick: Callable[[list[float]], None] | None = None,
    on_point: views.OnPoint | None = None,
    key: str = "player",
) -> None:
    """`on_pick` is given the place of a click on a pickable panel; `on_point`, as for a chart."""
    browser.mount(
        "charts/web/player",
        film.json,
        key,
        on_pick_change=views.listener(key, "pick", on_pick),
        on_point_change=views.listener(key, "point", on_point),
    )
