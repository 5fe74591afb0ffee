import numpy as np
import pytest

from tests.analysis.fit_checks.calibration import CLEAN, FAULTS, studies


@pytest.mark.parametrize(("rows", "tables"), [(20, 80), (100, 80), (10_000, 5)])
def test_clean_tables_seldom_draw_a_concern(rows, tables):
    raised = [bool(s.kinds) for make in CLEAN.values() for s in studies(make, rows, tables)]
    assert np.mean(raised) <= 0.03


@pytest.mark.parametrize("name", FAULTS)
def test_a_plain_fault_is_found_and_its_remedy_clears_it(name):
    kind, make = FAULTS[name]
    found = [study for study in studies(make, 100, 20) if kind in study.kinds]
    assert len(found) >= (20 if kind == "outlier" else 18)
    assert sum(study.kinds == [kind] for study in found) >= 16
    for study in found[:8]:
        assert kind == "serial" or kind not in study.following(kind).kinds
