"""The server as people run it: under other names, behind a proxy, and while its code is edited."""

import json
import shutil
import socket
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from benchmarks.session import Session
from regression import limits
from regression.cli.program import main
from tests import live
from tests.live import ROOT, settle, upload
from tests.proxy import reverse_proxy

MARKS = b"score;hours\n52;1\n61;2\n70;3\n"
NAME = "lab.localhost"  # a browser takes any such name for loopback, without asking anyone


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


def test_an_unknown_name_is_told_what_to_do(page, server):
    assert page.goto(f"http://{NAME}:{server.port}/classification").status == 403
    assert f"regression-lab --classroom 127.0.0.1 {NAME}" in page.locator("body").inner_text()


@pytest.mark.parametrize(("under", "strip"), [("", False), ("/lab", False), ("/lab", True)])
def test_behind_a_reverse_proxy(page, under, strip):
    options = ["--classroom", "127.0.0.1", NAME, *[f"--server.baseUrlPath={under}"] * (not strip)]
    with (
        live.serve([*live.DASHBOARD, *options]) as server,
        reverse_proxy(server.port, under, strip) as port,
    ):
        home = f"http://{NAME}:{port}{under}/"
        page.goto(f"{home}gradient_descent?view=Export")
        expect(page.locator(".player .point").first).to_be_visible()
        upload(page, "mine.csv", MARKS)
        expect(page.locator(".exact")).to_contain_text("score = 43 + 9 × hours")
        with page.expect_download() as event:
            page.get_by_role("button", name="Coefficients").click()
        assert "hours" in event.value.path().read_text()
        expect(page.get_by_test_id("stCode")).to_contain_text("regression-lab fit mine.csv")
        assert str(ROOT) not in page.get_by_test_id("stMain").inner_text()

        page.get_by_role("link", name="Home").click()
        expect(page.get_by_text("Guided experiments")).to_be_visible()
        page.reload()
        expect(page.locator(".point").first).to_be_visible()
        assert page.url.startswith(home)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--classroom", "127.0.0.1:8501"], "--server.port"),
        (["--classroom", "127.0.0.1", "https://lab/"], "only a name"),
        (["--classroom", "127.0.0.1", "--edit"], "not allowed with"),
        (["--memory", "0.1"], "at least"),
    ],
)
def test_a_server_that_could_not_work_is_not_started(words, cause, capsys):
    assert main(words) == 2
    assert cause in capsys.readouterr().err


def test_a_classroom_listens_where_its_name_leads_unless_that_is_loopback(monkeypatch, capsys):
    started = []
    monkeypatch.setattr("os.execv", lambda _, words: started.extend(words))
    monkeypatch.setattr("subprocess.call", lambda words: started.extend(words))
    monkeypatch.setattr(socket.socket, "bind", lambda *_: None)
    monkeypatch.setattr(socket.socket, "getsockname", lambda _: ("192.0.2.7", 1))
    main(["--classroom", "teacher"])
    assert {"--server.address=192.0.2.7", "--server.allowedHosts=teacher"} <= set(started)
    monkeypatch.setattr(socket.socket, "getsockname", lambda _: ("127.0.1.1", 1))
    assert main(["--classroom", "teacher"]) == 2
    assert "could not reach" in capsys.readouterr().err


def test_plotly_is_tried_again_and_a_failure_is_said(page, server):
    page.route("**/plotly.min.js", lambda route: route.abort())
    page.goto(f"{server.url}/gradient_descent")
    expect(page.locator(".player").get_by_text("could not be downloaded").first).to_be_visible()
    expect(page.locator(".player .sketch")).to_have_count(3)
    page.unroute("**/plotly.min.js")
    expect(page.locator(".player .point").first).to_be_visible()
    expect(page.get_by_text("could not be downloaded")).to_have_count(0)


def test_a_second_tab_downloads_none_of_our_scripts(page, server):
    ours = "performance.getEntriesByType('resource').filter(r => r.name.includes('/assets/'))"
    sizes = []
    for tab in (page, page.context.new_page()):
        tab.add_init_script("performance.setResourceTimingBufferSize(5000)")
        tab.goto(f"{server.url}/gradient_descent")
        tab.locator(".main-svg").first.wait_for()
        sizes.append(sum(tab.evaluate(f"{ours}.map(r => r.transferSize)")))
    assert sizes[0] > 1e6
    assert sizes[1] == 0


def test_the_size_limit_is_the_command_lines(server, cli):
    file = bytes(limits.FILE_BYTES + 1)
    refusal = cli("fit", file=file, refused=True).removeprefix("regression-lab: ").strip()
    with Session(server.url, "gradient_descent") as session:
        session.upload("large.csv", file)
        assert refusal in session.text
        session.upload("large.pdf", b"%PDF".ljust(limits.FILE_BYTES))
        assert "is a PDF" in session.text  # so it was let past the limit


@pytest.fixture
def clone(tmp_path):
    """As in the README's set-up, nothing of ours is installed."""
    folder = tmp_path / "my clone"
    for name in ("regression", "pages", "data", ".streamlit"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "app.py", folder)
    return folder


def test_the_exported_command_runs_as_shown_in_another_folder(page, clone, tmp_path):
    (tmp_path / "Ann's marks.csv").write_bytes(MARKS)
    with live.serve([sys.executable, "-m", "streamlit", "run", "app.py"], cwd=clone) as server:
        page.goto(f"{server.url}/gradient_descent?view=Export")
        settle(page)
        upload(page, "Ann's marks.csv", MARKS)
        shown = page.get_by_test_id("stCode").locator("code")
        commands = {"sh": shown.inner_text()}
        page.get_by_text("Windows PowerShell").click()
        expect(shown).to_contain_text("'Ann''s marks.csv'")
        commands["pwsh"] = shown.inner_text()
    for shell, command in commands.items():
        if program := shutil.which(shell):
            words = [program, "-c", f"{command.strip()} --json"]
            printed = subprocess.check_output(words, cwd=tmp_path, env={"HOME": str(tmp_path)})
            assert json.loads(printed)["exact"]["coefficients"] == pytest.approx([9])


def test_an_edit_reruns_the_page_and_shows_its_error(page, clone):
    file = clone / "regression" / "descent" / "costs.py"
    source = file.read_text(encoding="utf-8")
    with live.serve([*live.DASHBOARD, "--edit"], cwd=clone) as server:
        page.goto(f"{server.url}/gradient_descent")
        expect(page.locator(".verdict")).to_contain_text("Converged")
        settle(page)
        file.write_text(f"{source}\nthe_gradeint\n", encoding="utf-8")
        expect(page.get_by_text("name 'the_gradeint' is not defined")).to_be_visible()
        expect(page.get_by_test_id("stException")).to_contain_text("costs.py")
        uphill = "\n_g = squared_error_gradient\nsquared_error_gradient = lambda *a: -_g(*a)\n"
        file.write_text(source + uphill, encoding="utf-8")
        expect(page.locator(".verdict")).to_contain_text("Diverged")
