"""The built package, in a clean environment. It downloads, so only CI runs it."""

import json
import os
import re
import subprocess
import sys
import urllib.request
import zipfile

import psutil
import pytest

from benchmarks.session import Session
from tests import live

pytestmark = pytest.mark.skipif(
    not os.environ.get("CI"), reason="installs packages; set CI=true to run it"
)


def fetch(url, kind="*/*"):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(urllib.request.Request(url, headers={"Accept": kind})) as reply:
        return reply.read()


def test_the_wheel_works_on_its_own(tmp_path):
    def run(*words):
        return subprocess.run(
            words, cwd=tmp_path, check=True, stdout=subprocess.PIPE, text=True
        ).stdout

    run(sys.executable, "-m", "venv", "clean")
    tools = tmp_path / "clean" / "bin"
    run(tools / "pip", "wheel", "--quiet", "--no-deps", live.ROOT)
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    assert {name.split("/")[0] for name in names if ".dist-info/" not in name} == {"regression"}
    assert "regression/py.typed" in names

    run(tools / "pip", "install", "--quiet", "--no-compile", wheel)
    installed = {
        package["name"] for package in json.loads(run(tools / "pip", "list", "--format=json"))
    }
    assert not installed & {"pytest", "scikit-learn", "statsmodels", "playwright", "hypothesis"}
    command = tools / "regression-lab"
    assert json.loads(run(command, "fit", "--json"))["descent"]["status"] == "converged"
    assert json.loads(run(command, "classify", "--json"))["rows_used"] == 150

    with live.serve([command], cwd=tmp_path) as server:
        for page, words in (
            ("gradient_descent", "Converged"),
            ("classification", "Iris-"),
            ("", "experiments"),
        ):
            with Session(server.url, page) as session:
                assert words in session.text
        assets = re.findall(r'"(assets/.*?)"', fetch(server.url, "text/html").decode())
        assert len(assets) > 10
        assert b"class Player" in b"".join(fetch(f"{server.url}/{asset}") for asset in assets)
        listening = [
            c for c in psutil.Process(server.pid).net_connections() if c.status == "LISTEN"
        ]
        assert [connection.laddr.ip for connection in listening] == ["127.0.0.1"]
