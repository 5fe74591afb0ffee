"""The project as a whole: its lists agree, its layers hold, and it serves safely."""

import ast
import re
import shlex
import sys
import tomllib

import numpy as np
import pytest
from websockets.exceptions import InvalidStatus

from benchmarks.session import Session
from tests import live
from tests.files import sample_rows
from tests.live import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def test_requirements_match_pyproject():
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    listed = [line for line in lines if line and not line.startswith("#")]
    assert listed == PROJECT["dependencies"] + PROJECT["optional-dependencies"]["dev"]


def imports(path):
    return {
        name.split(".")[0]
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Import | ast.ImportFrom)
        for name in (
            [node.module] if isinstance(node, ast.ImportFrom) else [a.name for a in node.names]
        )
    }


def test_all_that_is_imported_is_declared():
    declared = {re.match(r"[\w-]+", line)[0].replace("-", "_") for line in PROJECT["dependencies"]}
    for path in [ROOT / "app.py", *ROOT.glob("regression/**/*.py"), *ROOT.glob("pages/**/*.py")]:
        assert imports(path) <= {"regression", "pages", *declared, *sys.stdlib_module_names}, path


def test_the_package_is_plain_and_from_scratch():
    for path in (ROOT / "regression").rglob("*.py"):
        assert not imports(path) & {"streamlit", "plotly", "pages"}, path
        assert not re.search("lstsq|polyfit", path.read_text(encoding="utf-8")), path


def test_the_samples_are_what_their_readme_says(iris):
    made = {}
    for recipe in re.findall("```python(.*?)```", (ROOT / "data/README.md").read_text(), re.DOTALL):
        exec(recipe, made)
    assert np.array(sample_rows("crop")[1:], float).T.tolist() == [
        *(made["fertiliser"].tolist(), made["crop"].tolist())
    ]
    assert np.array(sample_rows("students")[1:], float).T.tolist() == [
        *(made["hours"].tolist(), made["score"].tolist())
    ]
    for name, columns, positive in (
        ("loans", ("debt", "income", "defaulted"), "yes"),
        ("kiln", ("temperature", "duration", "sound"), "sound"),
    ):
        found = [(float(a), float(b), c == positive) for a, b, c in sample_rows(name)[1:]]
        assert found == list(zip(*(made[column] for column in columns), strict=True))
    rows = np.array(sample_rows("iris")[1:])
    assert rows[:, :4].astype(float).tolist() == iris[0].tolist()
    assert rows[:, 4].tolist() == iris[1].tolist()


def test_commands_in_the_docs_run(cli, monkeypatch):
    monkeypatch.chdir(ROOT)
    text = "\n".join(
        path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    )
    commands = re.findall(r"^regression-lab ((?:fit|classify).*)", text, re.MULTILINE)
    assert len(commands) >= 5
    for command in commands:
        assert cli(*shlex.split(command, comments=True))["rows_used"] > 0


def test_only_named_hosts_are_served():
    with live.serve() as server:
        with Session(server.url, "classification") as session:
            assert "right on unseen rows" in session.text
        with pytest.raises(InvalidStatus), Session(server.url, host="elsewhere.invalid"):
            pass


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address")
def test_the_classroom_command_serves_at_its_address():
    command = [*live.DASHBOARD, "--classroom", "127.0.0.2"]
    with (
        live.serve(command, host="127.0.0.2") as server,
        Session(server.url, "gradient_descent") as session,
    ):
        assert "Converged" in session.text
