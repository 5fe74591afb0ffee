import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from regression import InputError
from regression.validation import splits

SPLITTERS = [
    lambda rows, **options: splits.shuffled(rows, 6, 0.7, **options),
    lambda rows, **options: splits.k_fold(rows, 4, **options),
]


@pytest.mark.parametrize("splitter", SPLITTERS)
@given(st.integers(0, 999), st.booleans())
def test_groups_are_never_cut(splitter, seed, stratify):
    rng = np.random.default_rng(seed)
    groups, strata = rng.integers(15, size=60) * 7, rng.integers(3, size=60)
    made = splitter(60, strata=strata if stratify else None, groups=groups, seed=seed)
    for (train, test), mask in zip(made, made.training, strict=True):
        assert len(test)
        assert sorted([*train, *test]) == list(range(60))
        assert not set(groups[train]) & set(groups[test])
        assert_array_equal(np.flatnonzero(mask), train)


@pytest.mark.parametrize("splitter", SPLITTERS)
def test_groups_of_one_row_and_new_codes_change_nothing(splitter):
    strata = np.arange(40) % 3
    plain = splitter(40, strata=strata).tests
    assert_array_equal(splitter(40, strata=2 - strata, groups=np.arange(40)[::-1]).tests, plain)


def test_leave_one_out_with_groups_leaves_out_each_group():
    made = splits.k_fold(6, 6, groups=np.array([5, 5, 2, 9, 2, 5]))
    assert [test.tolist() for _, test in made] == [[0, 1, 5], [2, 4], [3]]


def test_too_few_groups_are_refused():
    with pytest.raises(InputError, match="3 groups are too few for 4 folds"):
        splits.k_fold(9, 4, groups=np.arange(9) % 3)
    with pytest.raises(InputError, match="1 of 2 groups"):
        splits.shuffled(9, 1, 0.72, groups=np.arange(9) % 2)


def test_a_pass_trains_on_its_lowest_draws():
    draws = np.random.default_rng(3).random((4, 20))
    expected = np.sort(draws.argsort(axis=1)[:, 15:], axis=1)
    assert_array_equal(splits.shuffled(20, 4, 0.75, seed=3).tests, expected)
