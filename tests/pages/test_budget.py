"""The server's one budget for memory, with the process's own size held still."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks import simulated
from benchmarks.session import Session
from pages.server import budget
from pages.ui.data import shelf
from pages.ui.frame import DESCENT
from tests import live
from tests.pages.driving import (
    click,
    comes_back,
    figures,
    put,
    reload,
    slide,
    text,
    token,
    upload,
    verdict,
    visit,
)

FILE = simulated.line_file(20_000)


@pytest.fixture
def room(monkeypatch):
    monkeypatch.setattr(budget, "_in_work", lambda: 0)
    monkeypatch.setattr(budget, "_files", type(budget._files)())
    return lambda **sizes: [monkeypatch.setattr(budget, *size) for size in sizes.items()]


def test_a_job_waits_for_another_and_a_small_one_goes_past(room):
    room(WORK=100)
    waiting = threading.Event()

    def job(needs):
        with budget.claims():
            budget.claim(needs, waiting.set)

    with ThreadPoolExecutor() as pool:
        with budget.claims():
            budget.claim(70)
            large = pool.submit(job, 70)
            assert waiting.wait(60)
            pool.submit(job, 20).result()
            with pytest.raises(budget.Full):
                pool.submit(job, 101).result()
            assert not large.done()
        large.result()


def test_a_refusal_keeps_the_upload_for_another_try(room):
    room(WORK=len(FILE))
    app = upload(visit(DESCENT), FILE)
    assert "of the server's memory" in verdict(app)
    assert figures(visit(DESCENT))
    room(WORK=1e9)
    assert "score" in figures(click(app, "Try again"))["Answer"]


def test_a_file_that_replaces_another_is_tried_again_unasked(room):
    app = upload(visit(DESCENT), FILE)
    room(WORK=len(FILE))
    assert "Making room" in text(upload(app, FILE))
    assert comes_back(app)
    assert "of the server's memory" in verdict(app.run())


def test_a_degree_is_counted_before_its_columns_are_made(room):
    room(WORK=10e6)
    app = upload(visit(DESCENT), FILE)
    assert "fewer rows, columns or terms" in verdict(slide(app, "degree", 15))
    assert figures(slide(app, "degree", 1))


def test_a_closed_tabs_file_makes_way_and_an_open_tabs_does_not(room):
    room(FILES=2.5 * len(FILE))
    first, second = (upload(visit(DESCENT), FILE) for _ in range(2))
    third = upload(visit(DESCENT), FILE)
    assert "no room for this file" in text(third)

    held = token(first)
    shelf.close(held)
    del first
    assert "no room" not in text(upload(third, FILE))
    assert "no longer here" in verdict(reload(second, DESCENT, held))
    assert figures(reload(second, DESCENT, token(second))) == figures(second)


def test_a_closed_tab_gives_its_memory_back():
    file = simulated.digits_file(20_000, 500)  # two fit in the budget, and four do not
    with live.serve([*live.DASHBOARD, "--memory=1.5"]) as server:
        for _ in range(5):
            with Session(server.url, "gradient_descent") as session:
                session.upload("wide.csv", file)
                assert session.answered


def test_a_download_that_has_no_room_says_why(room):
    app = put(upload(visit(DESCENT), FILE), view="Export")
    assert "no room" not in text(app)
    room(WORK=5.5e6)
    assert "no room now to download every row. This may take 6 MB" in text(app.run())
