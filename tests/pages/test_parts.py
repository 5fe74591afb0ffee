"""The parts that pages are built from, each on a small page of its own."""

import json

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from pages.ui.charts import plots
from pages.ui.charts.panels import Layer, Panel, Regions
from pages.ui.charts.plots import Figure
from pages.ui.values import typed_number
from regression import InputError
from regression.linear.terms import Terms
from tests.pages.driving import (
    address,
    click,
    fields,
    fill,
    put,
    shares,
    slide,
    sound,
    text,
    upload,
)

SALES = "day,shop,size,floor,sales\n" + "".join(
    f"2024-{1 + i % 12:02}-15,{'NSW'[i % 3]},{800 + 17.4693368 * i},{i % 4},{5 + i * i % 7}\n"
    for i in range(24)
)


def page_of_parts(file):
    import numpy as np
    import streamlit as st

    from pages.ui import address, concerns, frame, settings, widgets
    from pages.ui.data import new_file, new_row, terms
    from pages.ui.parts import Part
    from pages.ui.state import remember
    from regression import read_table
    from regression.concerns import Concern, Remedy
    from regression.explain.rows import answered
    from regression.tables import select_fit

    address.arrive("parts")
    settings.use_table("sales", private=False)
    table = remember("table", None, lambda: read_table(file.encode()))
    x = widgets.choices("x", "Inputs", table.names[:-1], table.names[:-1])
    data = remember("data", x, lambda: select_fit(table, x, "sales"))
    st.session_state["terms"] = chosen = terms.more(data, terms.degree(), log_of_target=True)
    design = chosen.within(data.names).learn(data.X, data.inputs)
    with frame.contained():
        st.session_state["row"] = new_row.fields(data, data.X[1], design.levels)
    bend = Remedy("Bend size", {"powers": (("size", 2),), "logs": ("sales",)})
    kinds = ["encoding", "scatter", "curve", "outlier", "serial"][: settings.get("_doubts", 0)]
    found = [Concern(kind, f"About {kind}.", bend if kind == "curve" else None) for kind in kinds]
    concerns.show(found, "Checked for all five.")
    new_file.answer(
        "New rows",
        data,
        chosen,
        lambda new: answered(new, "Answers", [], np.full(len(new.X), "")),
        accepting=lambda new: new.refusing(design.refusals(new.X)),
        score=lambda new: f"They sum to {new.y.sum():g}.",
    )
    address.publish(Part("page", outermost=True))


def parts(**link):
    app = AppTest.from_function(page_of_parts, args=(SALES,), default_timeout=60)
    app.query_params.update(link)
    return sound(app.run())


def test_terms_come_from_a_link_and_go_back_to_it():
    link = {
        "degree": ["2"],
        "powers": ["size:3"],
        "products": ["shop:size"],
        "logs": ["sales"],
        "categories": ["floor"],
        "seasons": ["day"],
        "references": ["shop:S", "floor:2"],
    }
    app = parts(**link)
    references = (("shop", "S"), ("floor", "2"))
    assert app.session_state["terms"] == Terms(
        2, (("size", 3),), (("shop", "size"),), ("sales",), ("floor",), ("day",), references
    )
    assert address(app) == link


def test_a_term_waits_while_its_column_is_not_in_use():
    app = slide(parts(), "degree", 2).multiselect("powers").select(("size", 4)).run()
    app.multiselect("powers").select(("size", 3)).run()
    assert app.multiselect("x").unselect("size").run().session_state["terms"] == Terms(2)
    assert app.multiselect("x").select("size").run().session_state["terms"].powers == (("size", 3),)


def test_a_new_row_has_a_field_of_each_kind():
    app = parts(categories="floor")
    assert fields(app) == {"day": "2024-02-15", "shop": "S", "size": "817.5", "floor": "1"}
    for column, typed in (("day", "1970-01-11"), ("shop", "W"), ("size", "5,1"), ("floor", "3")):
        fill(app, column, typed)
    assert app.session_state["row"].tolist() == [[10, 2, 5.1, 3]]


def test_the_three_gravest_concerns_show_and_a_remedy_can_be_undone():
    app = parts(logs="size")
    assert "Checked for all five." in text(app)
    assert "About outlier. About curve. About serial." in text(put(app, _doubts=5))
    assert "About scatter." not in text(app)
    assert "Checked" not in text(app)
    assert "About scatter. About encoding." in text(put(app, _more_concerns=True))
    assert click(app, "Bend").session_state["terms"] == Terms(powers={"size": 2}, logs="sales")
    assert app.multiselect("logs").value == ["sales"]
    assert click(app, "Undo").session_state["terms"] == Terms(logs="size")


def test_new_rows_that_hold_the_outcome_are_scored():
    rows = [
        "2024-01-01,N,900,1,10",
        "2024-01-01,N,0,1,200",
        "2024-01-01,S,850,2,",
        "2024-01-01,S,850,2,4",
    ]
    file = "\n".join([SALES.splitlines()[0], *rows])
    assert "3 rows answered, 1 not. They sum to 14." in text(
        upload(parts(logs="size"), file, new_rows=True)
    )


@pytest.mark.parametrize("typed", ["1,500", "900, 1,500", "1,2,3", "1_000", "nan", ""])
def test_an_unclear_number_is_refused(typed):
    with pytest.raises(InputError):
        typed_number(typed)


def test_layers_are_placed_on_the_plot_and_end_in_a_report():
    figure = Figure("", [], plots.axis("x", 0, 10), plots.axis("y", -1, 1))
    x, fitted = np.array([0.0, 5]), np.array([[0, 0], [0.5, np.nan]])
    sticks = Layer("sticks", x, fitted, base=np.array([1.0, -1]))
    panel = Panel(figure, [sticks, Regions(np.array([[[0, 0]], [[0, 1]]]), plots.CLASSES[:2])])
    sent = panel.for_browser()["layers"][0]
    np.testing.assert_array_equal(shares(sent["y"]), [0.5, 0.5, 0.75, np.nan])
    assert (shares(sent["x"]).tolist(), shares(sent["base"]).tolist()) == ([0, 0.5], [1, 0])
    lines, regions = panel.at_the_end().traces
    np.testing.assert_array_equal(lines["y"][:3], [1, 0.5, np.nan])
    assert (regions["z"], regions["x"].tolist()) == ([[0, 1]], [0, 5, 10])


def test_no_axis_has_ticks_with_a_shared_exponent():
    figure = Figure(
        "", [plots.dots([0, 60_000], [1e-5, 3e-5], plots.DATA)], plots.axis(""), plots.axis("")
    )
    layout = json.loads(figure.json)["layout"]
    assert layout["xaxis"]["exponentformat"] == "B"
    assert layout["yaxis"]["tickformat"].endswith("g")
