"""How closely a row agrees with a statistic of other rows, and the chance that it would by luck."""

import re
from collections.abc import Callable
from math import comb

import numpy as np

from regression.checks import Flags, Floats

# The name of each statistic -> the labels that announce it, and its definition.
STATISTICS: dict[str, tuple[str, Callable[[Floats], float]]] = {
    "sums": (r"(sub-?)?totals?|sum|totale|totaal|gesamt|summe|somme|suma", np.sum),
    "means": (r"average|avg|mean|m[eé]dia|moyenne|mittelwert", np.mean),
    "maxima": ("max|maximum|highest", np.max),
    "minima": ("min|minimum|lowest", np.min),
    "medians": ("median", np.median),
    "standard deviations": ("sd|std|stdev|dev|deviation", lambda v: v.std(ddof=len(v) > 1)),
    "counts": ("count|n", len),
}
_CEILING = r"possible|posibles|available|out of|full marks|max\w*|total|bar[eè]me"
ANY_LABEL = re.compile(rf"(?i)\b({_CEILING}|{'|'.join(w for w, _ in STATISTICS.values())})\b")


class Evidence:
    """Columns of data, to compare the numbers `shown` in another row with."""

    def __init__(self, columns: list[Floats]) -> None:
        self._sample = np.array([column[:1000] for column in columns]).T
        self._columns = [c[~np.isnan(c)] if np.isnan(c.sum()) else c for c in columns]
        self._known: dict[tuple[int, str], float] = {}

    def evident(self, shown: Floats, bar: float) -> str | None:
        """Sums or means that chance would not give, whatever the row is called."""
        for names in (["sums"], ["means"], ["sums", "means"]) * (len(self._sample) > 2):
            share, chance = self.weigh(shown, names)
            if share >= 0.5 and chance < bar / (1 if share > 0.5 and len(names) == 1 else 100):
                return " and ".join(names)
        return None

    def announced(self, shown: Floats, label: str) -> str | None:
        """The statistic that the row's label names, if its numbers bear that out."""
        for name in (name for name, (words, _) in STATISTICS.items() if _says(words, label)):
            share, chance = self.weigh(shown, [name])
            if share > (0.5 if name in ("sums", "means") else 0.75) or (
                name == "sums" and chance < 1e-2
            ):  # rates do not add up
                return name
        cells = [(shown[j], self._columns[j]) for j in self._given(shown)]
        if _says(STATISTICS["sums"][0], label):  # of more rows than are shown, or of edited ones
            large = [v.min() >= 0 and own >= max(0.9 * v.sum(), 2 * v.max()) for own, v in cells]
            if 2 * sum(large) > len(cells):
                return "totals"
        if _says(_CEILING, label):  # but Max may be the best student, Total Recall the longest film
            step = 1 if _says("possible|out of", label) else 5
            ceilings = [(v <= own).mean() >= 0.9 for own, v in cells]
            if all(own % step == 0 for own, _ in cells) and 3 * sum(ceilings) > 2 * len(cells):
                return "highest possible values"
        return None

    def any_statistic(self, shown: Floats) -> str | None:
        """Beside a sure summary, it is enough that the row is some statistic in every column."""
        given, units = self._given(shown), _last_places(shown)
        fits = (n for n in STATISTICS if all(self._agrees(j, n, shown[j], units[j]) for j in given))
        if len(given) < 2 or len(self._sample) < 4 or not (name := next(fits, None)):
            return None
        # Where rows often repeat, an ordinary one may well hold the least or greatest values.
        repeats = len(np.unique(self._sample, axis=0)) < len(self._sample)
        return None if repeats and (self._sample == shown).all(axis=1).any() else name

    def weigh(self, shown: Floats, names: list[str]) -> tuple[float, float]:
        """The share of the numbers that are one of these statistics, and the chance of that."""
        given, units, chance = self._given(shown), _last_places(shown), 1.0
        left = given
        for name in names:
            agreeing = [j for j in left if self._agrees(j, name, shown[j], units[j])]
            left = [j for j in left if j not in agreeing]
            # A column that follows from the others, as a length in two units does, adds nothing.
            for j, spread in zip(agreeing, self._own_spreads(agreeing, name), strict=False):
                chance *= len(names) * self._chance(j, name, shown[j], units[j], spread)
        return 1 - len(left) / len(given) if given else 0, comb(len(given), len(left)) * chance

    def _given(self, shown: Floats) -> list[int]:
        """The columns that can bear witness, which a gap or a column of zeros cannot."""
        pairs = enumerate(zip(shown.tolist(), self._columns, strict=True))
        return [j for j, (own, data) in pairs if own == own and len(data) and (own or data.any())]

    def _agrees(self, j: int, name: str, shown: float, unit: float) -> bool:
        if (j, name) not in self._known:
            self._known[j, name] = STATISTICS[name][1](self._columns[j])
        expected = self._known[j, name]
        slack = 0.51 * unit + 1e-15 * len(self._columns[j]) ** 0.5 * abs(expected)
        if name == "sums":  # the rows may be shown with fewer decimals than were added up
            slack = max(slack, min(0.6 * unit * len(self._columns[j]) ** 0.5, 2e-3 * abs(expected)))
        return bool(abs(shown - expected) <= slack)

    def _own_spreads(self, places: list[int], name: str) -> Floats:
        """The spread of each of these columns that those before it do not explain."""
        centres = [0 if name == "sums" else self._columns[j][:1000].mean() for j in places]
        sample = np.nan_to_num(self._sample[:, places] - centres)
        return np.abs(np.linalg.qr(sample).R.diagonal()) / np.sqrt(len(sample))

    def _chance(self, j: int, name: str, shown: float, unit: float, spread: float) -> float:
        """How often an ordinary row would hold this very number."""
        sample = self._columns[j][:1000]
        if len(sample) < 2 or spread <= 1e-9 * (largest := np.abs(sample).max()):
            return 1
        usual = float(_last_places(sample).min())
        if usual < unit and self._agrees(j, name, shown, usual):  # 61.0 is known to a tenth
            unit = usual
        if name == "sums" and abs(shown) > 1.1 * largest and sample.min() * sample.max() >= 0:
            return min(unit / abs(shown) / int(np.count_nonzero(self._columns[j])) ** 2, 1)
        chance = unit / np.hypot(unit, 2.5 * min(spread, sample.std()))  # the peak of a bell curve
        if len(sample) > 4 and unit < usual:  # it has more decimals than any row of data
            return chance / 10
        levels = len(np.unique(sample))
        return max(chance, 1 / levels if 2 * levels <= len(sample) else 0)


def near_a_sum_or_mean(shown: Floats, sums: Floats, sizes: Floats, columns: list[Floats]) -> Flags:
    """A quick look at many rows at once, to find the few that are worth weighing."""
    units = _last_places(shown)
    summed = np.abs(shown - sums) <= 0.51 * units + 2e-3 * np.abs(shown)
    near = summed | (np.abs(shown - sums / sizes.clip(1)) <= 0.51 * units)
    spans = np.array([np.fmax.reduce(column) - np.fmin.reduce(column) for column in columns])
    telling = (near & (4 * units < spans)) | (summed & (shown > 2))  # unlike a 0 or a 1
    return np.array(telling.any(-1) & (2 * near.sum(-1) >= (~np.isnan(shown)).sum(-1)))


def _last_places(values: Floats) -> Floats:
    """The worth of each value's last decimal place: 0.01 for 5.16, and 1 for 60."""
    scales = 10.0 ** np.arange(9)
    exact = np.rint(values[..., None] * scales) / scales == values[..., None]
    return np.where(exact.any(-1), 1 / scales[exact.argmax(-1)], 1e-9)


def _says(words: str, label: str) -> bool:
    return re.search(rf"\b({words})\b", label, re.IGNORECASE) is not None
