import csv
import io

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from regression import formats
from regression.explain.sheet import Field, Sheet
from regression.explain.spreadsheet import to_csv


def test_a_percentage_never_rounds_to_perfect():
    assert [formats.percent(share) for share in (1, 0.99996, 0.965, 0)] == [
        "100%",
        ">99.9%",
        "96.5%",
        "0%",
    ]


def test_a_csv_keeps_text_as_text_and_numbers_as_numbers():
    texts = ["=1+1", " @SUM(A1)", "-2+3", "-2.5", 'é,\n"a"']
    data = to_csv(
        Sheet("", [Field("+name", texts), Field("n", np.array([-1.5, np.nan, 1 / 3, 0, 2]))])
    )
    assert data.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(io.StringIO(data.decode("utf-8-sig")))) == [
        ["'+name", "n"],
        ["'=1+1", "-1.5"],
        ["' @SUM(A1)", ""],
        ["'-2+3", "0.3333333333333333"],
        ["-2.5", "0"],
        [texts[-1], "2"],
    ]


@given(st.floats(1e-5, 1e4), st.integers(2, 9))
def test_padding_adds_only_zeros(value, digits):
    padded = formats.number(value, digits, padded=True)
    bare = padded.rstrip("0").rstrip(".") if "." in padded else padded
    assert formats.number(value, digits) == bare
