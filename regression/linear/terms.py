"""Terms: the columns that a model fits, made from the inputs that a user gives.

A curve or a category is fitted with the same straight-line maths, on more columns:

    y = θ₀ + θ₁·x + θ₂·x² + θ₃·(1 if smoker is "yes", else 0)

`Terms` says which are wanted. It learns the rest (levels, centres) from training rows alone.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from itertools import chain, combinations_with_replacement, islice, product
from math import comb
from typing import Any

import numpy as np

from regression import limits
from regression.checks import Floats, InputError, Ints, check_whole
from regression.formats import count, precise, quoted
from regression.inputs import MONTHS, Input, find_level
from regression.linear.design import Design, Factor, Term, month_of

_TOO_MANY = (
    f"That makes more than {limits.COLUMNS} terms, the limit; lower the degree, or use fewer "
    "inputs or levels."
)


@dataclass(frozen=True)
class Terms:
    """Columns go by name; those of a bare array are x1, x2, ..., and its outcome is y."""

    degree: int = 1  # every product of the number inputs, up to this degree
    powers: tuple[tuple[str, int], ...] = ()  # a column, and its highest power
    products: tuple[tuple[str, str], ...] = ()
    logs: tuple[str, ...] = ()  # inputs, or the outcome
    categories: tuple[str, ...] = ()  # numbers that are codes, not amounts
    seasons: tuple[str, ...] = ()  # dates whose month of the year is a category too
    references: tuple[tuple[str, str], ...] = ()  # a category, and the level to compare with

    def __post_init__(self) -> None:
        for field in fields(self)[1:]:  # lists and dictionaries are welcome, and are frozen here
            object.__setattr__(self, field.name, _frozen(field.name, getattr(self, field.name)))
        check_whole(self.degree, "The degree", 1, limits.DEGREE)
        for name, power in self.powers:
            check_whole(power, f"The power of “{name}”", 2, limits.DEGREE)

    @property
    def columns(self) -> list[str]:
        """Every column that is named here."""
        paired = [name for name, _ in self.powers + self.references]
        names = [*paired, *chain(*self.products), *self.logs, *self.categories, *self.seasons]
        return list(dict.fromkeys(names))

    def within(self, names: Sequence[str]) -> "Terms":
        """Without whatever needs a column that is not among these."""
        return Terms(
            self.degree,
            tuple(pair for pair in self.powers if pair[0] in names),
            tuple(pair for pair in self.products if set(pair) <= set(names)),
            tuple(name for name in self.logs if name in names),
            tuple(name for name in self.categories if name in names),
            tuple(name for name in self.seasons if name in names),
            tuple(pair for pair in self.references if pair[0] in names),
        )

    def changes_from(self, old: "Terms") -> dict[str, Any]:
        """The settings that turn those terms into these."""
        return {name: value for name, value in vars(self).items() if value != getattr(old, name)}

    def learn(self, X: Floats, inputs: Sequence[Input], centred: bool = True) -> Design:
        """The terms for these training rows.

        Centred powers keep their digits, and are for plain least squares, where the rows must
        support each of them. A penalty is defined on the raw powers, and makes any degree possible.
        """
        names = [one.name for one in inputs]
        if unknown := [name for name in self.columns if name not in names]:
            raise InputError(
                f"A term needs {quoted(unknown)}, but the inputs are {quoted(names)}; "
                "add it to them, or drop that term."
            )
        factors: dict[str, list[Factor]] = {}
        levels: dict[int, dict[str, float]] = {}
        for j, one in enumerate(inputs):
            if one.kind == "category" or one.name in self.categories:
                levels[j] = _levels(one, X[:, j])
                factors[one.name] = self._indicators(j, one, levels[j])
            else:
                factors[one.name] = [self._amount(j, one, X[:, j])]
        months = {j: _months(inputs[j], X[:, j]) for j in map(names.index, self.seasons)}
        seasons = [
            Factor(j, f"{names[j]}: {MONTHS[month]}", "month", month)
            for j, found in months.items()
            for month in found[1:]
        ]

        terms: dict[Term, int] = {((f, 1),): 1 for f in chain(*factors.values(), seasons)}
        for term, degree in islice(self._curves(factors, X, centred), 4 * limits.COLUMNS):
            terms.setdefault(term, degree)
        if len(terms) > limits.COLUMNS:
            raise InputError(_TOO_MANY)
        if not terms:
            raise InputError(
                f"{quoted(names)} is the same in every row; choose a column that varies."
            )
        bent = {f for term in terms for f, power in term if power > 1 or len(term) > 1}
        scales = {f: _middle_and_spread(f(X)) for f in bent if centred and f.is_amount}
        return Design(tuple(inputs), tuple(terms), tuple(terms.values()), levels, months, scales)

    def _amount(self, j: int, one: Input, values: Floats) -> Factor:
        if one.name in dict(self.references):
            raise InputError(f"“{one.name}” has no levels; treat it as a category first.")
        if one.name not in self.logs:
            return Factor(j, f"{one.name} (days)" if one.kind == "date" else one.name)
        if one.kind == "date":
            raise InputError(f"“{one.name}” holds dates, which have no log; drop that term.")
        check_positive(values, one.name)
        return Factor(j, f"log({one.name})", "log")

    def _indicators(self, j: int, one: Input, levels: dict[str, float]) -> list[Factor]:
        """One for each level but the reference, which is the first unless another is named."""
        if one.name in self.logs or one.name in dict(self.powers):
            raise InputError(f"“{one.name}” is a category, so it has no log or power; drop that.")
        asked = dict(self.references).get(one.name, next(iter(levels)))
        if (reference := find_level(asked, levels)) is None:
            raise InputError(f"“{one.name}” has no level “{asked}”; choose from {quoted(levels)}.")
        others = (pair for pair in levels.items() if pair[0] != reference)
        return [Factor(j, f"{one.name}: {level}", "level", value) for level, value in others]

    def _curves(
        self, factors: dict[str, list[Factor]], X: Floats, centred: bool
    ) -> Iterator[tuple[Term, int]]:
        """Each power or product, after its parts, with the lowest `degree` that brings it in."""
        for name, highest in self.powers:
            [factor] = factors[name]
            if centred:
                _check_support(factor, _distinct(factor, X), highest)
            yield from ((((factor, power),), 1) for power in range(2, highest + 1))
        for a, b in self.products:
            if a == b and not all(f.is_amount for f in factors[a]):
                raise InputError(f"“{a}” is a category; multiply it by another column.")
            yield from ((_multiplied(pair), 1) for pair in product(factors[a], factors[b]))
        if self.degree == 1:
            return
        amounts = [f for group in factors.values() for f in group if f.is_amount]
        if not amounts:
            raise InputError("A degree needs a column of numbers to bend; use degree 1.")
        if comb(len(amounts) + self.degree, self.degree) > 100 * limits.COLUMNS:
            raise InputError(_TOO_MANY)  # before listing them, which could take years
        # A column with k different values has only k - 1 powers that say anything new.
        distinct = {f: _distinct(f, X) if centred else limits.DEGREE + 1 for f in amounts}
        if len(amounts) == 1:
            _check_support(amounts[0], distinct[amounts[0]], self.degree)
        for degree in range(2, self.degree + 1):
            for term in map(_multiplied, combinations_with_replacement(amounts, degree)):
                if all(power < distinct[factor] for factor, power in term):
                    yield term, degree


def as_terms(terms: object) -> Terms:
    """The `terms` option of a public function."""
    if terms is not None and not isinstance(terms, Terms):
        raise InputError(f"terms must be a Terms, such as Terms(degree=2), not {terms!r}.")
    return terms or Terms()


def check_positive(values: Floats, name: str, lines: Ints | None = None) -> None:
    if (bad := np.flatnonzero(values <= 0)).size:
        place = f"in row {bad[0] + 1}" if lines is None else f"on line {lines[bad[0]]}"
        more = f" (and 0 or less in {count(len(bad) - 1, 'more row')})" * (len(bad) > 1)
        raise InputError(
            f"“{name}” is {precise(values[bad[0]])} {place}{more}, and only a number above 0 has "
            "a log; drop that log, or leave such rows out."
        )


def _frozen(field: str, given: Any) -> tuple[Any, ...]:
    """As a tuple with no repeats. A column's name becomes text, as a DataFrame's 0 does."""
    items = given.items() if isinstance(given, Mapping) else given
    items = list(items) if isinstance(items, Iterable) and not isinstance(items, str) else [items]
    if field not in ("powers", "products", "references"):
        return tuple(dict.fromkeys(map(str, items)))
    if not all(isinstance(item, list | tuple) and len(item) == 2 for item in items):
        raise InputError(f"{field} must be a list of pairs, not {given!r}.")
    return tuple(dict.fromkeys((str(a), str(b) if field == "products" else b) for a, b in items))


def _levels(one: Input, values: Floats) -> dict[str, float]:
    text = one.kind == "category"
    found = np.flatnonzero(np.bincount(values.astype(np.intp))) if text else np.unique(values)
    if len(found) > limits.LEVELS:
        raise InputError(
            f"“{one.name}” has {len(found):,} different values, and a category may have "
            f"{limits.LEVELS}; {'leave it out' if text else 'use it as a number'}."
        )
    levels = {one.show(value): float(value) for value in found.tolist()}
    if len(levels) < len(found):  # long codes that differ only in their last digits
        return {str(value).removesuffix(".0"): value for value in found.tolist()}
    return levels


def _months(one: Input, days: Floats) -> list[int]:
    if one.kind != "date":
        raise InputError(
            f"“{one.name}” holds no dates, so it has no month; choose a column of dates."
        )
    return list(np.unique(month_of(days)).tolist())


def _multiplied(factors: Sequence[Factor]) -> Term:
    """(a, b, a) is a² × b."""
    return tuple(sorted(Counter(factors).items()))


def _middle_and_spread(values: Floats) -> tuple[float, float]:
    middle = float(values.mean())
    return middle, float(np.abs(values - middle).max()) or 1.0


def _distinct(factor: Factor, X: Floats) -> int:
    """The number of different values, counted only as far as any degree could need."""
    early = len(set(X[:100, factor.column].tolist()))
    return early if early > limits.DEGREE else len(np.unique(X[:, factor.column]))


def _check_support(factor: Factor, values: int, degree: int) -> None:
    if values <= degree:
        raise InputError(
            f"“{factor.name}” has {count(values, 'different value')}, which cannot support degree "
            f"{degree}; use at most {max(values - 1, 1)}, or add a penalty."
        )
