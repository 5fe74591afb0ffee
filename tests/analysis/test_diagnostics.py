import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy import stats

from regression import fit_least_squares
from regression.analysis.diagnostics import Diagnosis


@pytest.mark.parametrize("seed", range(5))
def test_agrees_with_statsmodels(seed):
    rng = np.random.default_rng(seed)
    X, y = rng.lognormal(size=(40, seed + 1)), rng.standard_t(3, size=40)
    found = Diagnosis(fit_least_squares(X, y))
    peer = sm.OLS(y, sm.add_constant(X)).fit().get_influence()
    assert_allclose(found.cooks_distances, peer.cooks_distance[0])
    assert_allclose(found.studentised, peer.resid_studentized_external)
    assert found.most_influential.tolist() == np.argsort(-peer.cooks_distance[0])[:5].tolist()
    quantiles, residuals = found.normal_qq()
    assert_allclose(quantiles, stats.norm.ppf((np.arange(40) + 0.5) / 40), atol=1e-12)
    assert_allclose(residuals, np.sort(peer.resid_studentized_internal))


def test_a_row_that_alone_fixes_a_slope():
    found = Diagnosis(fit_least_squares([8, 8, 8, 8, 19], [5, 7, 6, 9, 12]))
    assert found.cooks_distances[4] == np.inf
    assert found.most_influential[0] == 4
    assert np.isnan(found.studentised[4])
    assert len(found.normal_qq()[0]) == 4


def test_a_perfect_fit_has_nothing_to_show():
    found = Diagnosis(fit_least_squares([1, 2, 3, 4], [0.1, 0.2, 0.3, 0.4]))
    assert not found.cooks_distances.any()
    assert len(found.most_influential) == len(found.normal_qq()[1]) == 0


def test_a_long_qq_plot_is_thinned_but_keeps_its_tails():
    rng = np.random.default_rng(0)
    found = Diagnosis(fit_least_squares(rng.random(50_000), rng.normal(size=50_000)))
    every, some = np.array(found.normal_qq(50_000)), np.array(found.normal_qq(400))
    assert 300 < some.shape[1] <= 400
    assert_allclose(some[:, :40], every[:, :40])
    assert_allclose(some[:, -40:], every[:, -40:])
    assert np.diff(some[0, 40:-40]).max() < 0.05
