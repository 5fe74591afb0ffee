"""How to descend, and the round values that the sliders and the advice offer."""

from dataclasses import dataclass
from functools import cache
from math import inf

from regression import limits
from regression.checks import InputError, check_choice, check_whole, is_number
from regression.descent.rules import RULES


@dataclass(frozen=True)
class Settings:
    learning_rate: float = 0.1
    iterations: int = 100
    rule: str = "batch"
    scale: bool = True
    momentum: float = 0
    start: tuple[float, ...] | None = None  # in the data's units; None is all zeros
    batch_size: int = 8
    seed: int = 0

    def __post_init__(self) -> None:
        rate, momentum = self.learning_rate, self.momentum
        if not is_number(rate, 0, inf) or rate in (0, inf):
            raise InputError(f"The learning rate must be above 0, such as 0.1, not {rate}.")
        if not is_number(momentum, 0, 1) or momentum == 1:
            raise InputError(f"Momentum must be from 0 to below 1, such as 0.9, not {momentum}.")
        check_whole(self.iterations, "The number of iterations", 1, limits.ITERATIONS)
        check_choice(self.rule, "The rule", RULES)
        check_whole(self.batch_size, "The batch size", 1, limits.ROWS)
        check_whole(self.seed, "The seed", 0, limits.SEED)

    def is_noisy(self, m: int) -> bool:
        """Whether each iteration sees a random few of the m rows."""
        return RULES[self.rule].random and self.batch_size < m


@cache
def ladder(low: int, high: int) -> tuple[float, ...]:
    """Round values from 10^low to 10^high, about evenly spaced on a log scale."""
    rungs = (
        f"{digits}e{power}" for power in range(low, high) for digits in (1, 1.5, 2, 3, 4, 5, 7)
    )
    return (*map(float, rungs), float(f"1e{high}"))


ITERATIONS = tuple(sorted({*range(1, 10), *map(int, ladder(1, 5))}))
MOMENTA = (0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95, 0.98, 0.99, 0.995, 0.999)
