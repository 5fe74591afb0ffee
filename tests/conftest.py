import json
import os
from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings
from sklearn.datasets import load_iris

from regression.cli.program import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def reference():
    if not (folder := os.environ.get("REFERENCE_DATA")):
        pytest.skip("REFERENCE_DATA does not name the folder of public reference files")
    return Path(folder)


@pytest.fixture(scope="session")
def hours_and_scores(reference):
    score, hours = np.loadtxt(reference / "test_score_vs_hour_studied.csv", delimiter=",").T
    return hours, score


@pytest.fixture(scope="session")
def iris():
    data = load_iris()
    return data.data, np.array([f"Iris-{name}" for name in data.target_names])[data.target]


@pytest.fixture
def cli(capsys, tmp_path):
    """Runs a command, on `file` (text or bytes) if given. Returns its JSON, or its refusal."""

    def run(*words, file=None, text=False, refused=False):
        words = [str(word) for word in words]
        if file is not None:
            path = tmp_path / "table.csv"
            path.write_bytes(file.encode() if isinstance(file, str) else file)
            words.insert(1, str(path))
        status = main(words if text else [*words, "--json"])
        out, err = capsys.readouterr()
        if refused:
            assert (status, out, err.count("\n")) == (2, "", 1)
            return err
        assert (status, err) == (0, "")
        return out if text else json.loads(out, parse_constant=pytest.fail)

    return run
