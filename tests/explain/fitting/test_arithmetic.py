import re

import pytest

from regression import Terms, read_table
from regression.analysis.fit import Fit
from regression.descent.rules import RULES
from regression.descent.run import run
from regression.descent.settings import Settings
from regression.explain.fitting.arithmetic import arithmetic
from regression.tables import select_fit


@pytest.mark.parametrize(("momentum", "penalty", "degree"), [(0, 0, 1), (0.5, 0, 1), (0.5, 2, 2)])
@pytest.mark.parametrize("scale", [True, False])
@pytest.mark.parametrize("rule", RULES)
def test_the_arithmetic_checks_out_on_a_calculator(rule, scale, momentum, penalty, degree):
    fit = Fit(select_fit(read_table(b"x,y\n1,2\n2,5\n4,6\n")), Terms(degree), penalty)
    start = (1, -2, 0)[: degree + 1]
    descent = run(fit.surface, Settings(0.005, 9, rule, scale, momentum, start, batch_size=2))
    text = "\n".join(arithmetic(fit, descent, 5))
    assert re.findall(r"^\d\. (\w+)", text, re.MULTILINE)[:4] == [
        "Predict",
        "Error",
        "Average",
        "Step",
    ]
    sums = re.findall(r"= ([-\d.e() +−×/]+) = (\S+)$", text, re.MULTILINE)
    assert len(sums) >= 8
    for expression, answer in sums:
        worked = eval(expression.replace("−", "-").replace("×", "*"))
        assert worked == pytest.approx(float(answer), rel=1e-6, abs=1e-6)
    last = {j: float(value) for j, value in re.findall(r"θ(\d) = .* = (\S+)$", text, re.MULTILINE)}
    assert list(last.values()) == pytest.approx(descent.scaled_path[5])
