"""Imports run down only."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
MATHS = {"descent", "linear", "classify", "validation"}
# From the bottom. A layer may import from itself and from those before it.
LAYERS = [{"base"}, MATHS, {"tables"}, {"analysis"}, {"explain"}, {"cli"}, {"pages"}]
DOORS = {"regression/__init__.py", "regression/__main__.py"}  # these lead into the whole package
FILES = sorted(
    path.relative_to(ROOT).as_posix()
    for folder in ("regression", "pages")
    for path in (ROOT / folder).rglob("*.py")
)


def layer(module):
    package, part, *_ = [*module.split("."), ""]
    if package == "pages":
        part = "pages"
    elif not (part and (ROOT / package / part).is_dir()):
        part = "base"
    return next(height for height, names in enumerate(LAYERS) if part in names)


def imports(file):
    """Wherever they stand, inside a function too."""
    for node in ast.walk(ast.parse((ROOT / file).read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{file} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_no_import_runs_up():
    upward = [
        (file, name)
        for file in FILES
        if file not in DOORS
        for name in imports(file)
        if name.split(".")[0] in ("regression", "pages")
        and layer(name) > layer(file.removesuffix(".py").replace("/", "."))
    ]
    assert upward == []


@pytest.mark.parametrize("library", ["streamlit", "plotly"])
def test_only_the_pages_and_their_launcher_know_the_page_libraries(library):
    users = {f for f in FILES for name in imports(f) if name.split(".")[0] == library}
    assert {f for f in users if not f.startswith("pages/")} <= {"regression/cli/dashboard.py"}
