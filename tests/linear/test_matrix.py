from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose

from regression import InputError, fit_normal_equation
from regression.linear import matrix


@pytest.mark.parametrize("size", range(1, 9))
def test_agrees_with_numpy(size):
    rng = np.random.default_rng(size)
    A, B = rng.normal(size=(size, size)), rng.normal(size=(size, 3))
    assert matrix.transpose(B.tolist()) == B.T.tolist()
    assert_allclose(matrix.dot(A.tolist(), B.tolist()), A @ B)
    assert_allclose(matrix.determinant(A.tolist()), np.linalg.det(A))
    assert_allclose(matrix.inverse(A.tolist()), np.linalg.inv(A))


def test_fractions_invert_the_hilbert_matrix_exactly():
    hilbert = [[Fraction(1, i + j + 1) for j in range(3)] for i in range(3)]
    assert matrix.inverse(hilbert) == [[9, -36, 30], [-36, 192, -180], [30, -180, 180]]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: matrix.inverse([[1, 2], [2, 4]]), "singular"),
        (lambda: matrix.determinant([[1, 2]]), "square"),
        (lambda: matrix.dot([[1, 2]], [[1, 2]]), "must match"),
        (lambda: matrix.transpose([[1, 2], [3]]), "equal length"),
        (lambda: fit_normal_equation([[2, 7], [4, 13], [9, 28]], [1, 2, 4.5]), "singular"),
        (lambda: fit_normal_equation(np.eye(20)[:, :8], np.arange(20)), "8 coefficients"),
        (lambda: fit_normal_equation(1e9 + np.arange(9) / 7, np.arange(9)), "singular"),
    ],
)
def test_refusals(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


@pytest.mark.parametrize("intercept", [True, False])
def test_normal_equation_keeps_each_step(intercept):
    rng = np.random.default_rng(0)
    X, y = rng.normal(5, 1, (40, 7)), rng.normal(size=40)
    A = np.column_stack([np.ones(40), X]) if intercept else X
    fit = fit_normal_equation(X, y, intercept=intercept)
    assert_allclose(fit.gram, A.T @ A)
    assert_allclose(fit.determinant, np.linalg.det(A.T @ A))
    assert_allclose(fit.inverse, np.linalg.inv(A.T @ A))
    assert_allclose(fit.moment, A.T @ y)
    assert_allclose(fit.predict(X), A @ np.linalg.lstsq(A, y)[0])
