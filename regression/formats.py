"""Numbers with the digits that matter, and lists in words."""

import math
from collections.abc import Iterable, Sequence

BLANK = "–"  # stands for a figure that the data cannot give


def number(value: float, digits: int = 4, *, padded: bool = False) -> str:
    """`padded` keeps the zeros at the end, for a column of figures.

    >>> number(0.452693), number(-1632210.76), number(3.2e-9)
    ('0.4527', '-1,632,211', '3.2e-9')
    """
    if 1e-4 <= abs(value) < 999 and digits >= 3 and not padded:  # the same as below, sooner
        return f"{value:.{digits}g}"
    if not math.isfinite(value):
        return BLANK
    if value == 0:
        return "0"
    size = math.floor(math.log10(abs(value)))
    if -6 <= size < max(digits, 10):
        text = f"{value:,.{max(digits - 1 - size, 0)}f}"
        return text.rstrip("0").rstrip(".") if "." in text and not padded else text
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    return f"{number(float(mantissa), digits)}e{int(exponent)}"


def precise(value: float) -> str:
    """Enough digits to show a number as it was typed, or to check a sum on a calculator."""
    return number(value, 9).replace(",", "")


def rough(count: float, digits: int = 3) -> str:
    return number(float(f"{count:.{digits}g}"), digits)


def rounded_down(value: float, digits: int = 5) -> str:
    """For a limit, where rounding up would promise too much."""
    unit = 10.0 ** (math.floor(math.log10(value)) - digits + 1)
    return number(math.floor(value / unit + 1e-6) * unit, digits)


def fixed(value: float) -> str:
    return f"{value:z.3f}" if abs(value) < 1e4 else number(value)


def percent(share: float) -> str:
    """Never rounds to 100% or 0% what is not."""
    if not math.isfinite(share):
        return BLANK
    if share in (0, 1):
        return f"{share:.0%}"
    return ">99.9%" if share > 0.999 else "<0.1%" if share < 0.001 else f"{share:.1%}"


def p_value(p: float) -> str:
    return "< 0.001" if p < 0.001 else fixed(p)


def count(amount: int, noun: str) -> str:
    return f"{amount:,} {noun if amount == 1 else noun + ('es' if noun.endswith('s') else 's')}"


def quoted(names: Iterable[object], most: int = 6) -> str:
    """
    >>> quoted(["a", "b", "c"])
    '“a”, “b” and “c”'
    """
    return listed((f"“{name}”" for name in names), most)


def listed(things: Iterable[str], most: int = 6) -> str:
    items = list(things)
    if len(items) > most:
        items[most - 1 :] = [f"{len(items) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def whole(value: int) -> str:
    return f"{value:,}"


def plain(value: int) -> str:
    """A line or pass number, which takes no thousands separator."""
    return f"{value}"


def equation(
    y: str, theta: Iterable[float], terms: Sequence[str], digits: int = 4, most: int | None = None
) -> str:
    """
    >>> equation("score", [23.55, 0.6, -2], ["hours", "absences"])
    'score = 23.55 + 0.6 × hours − 2 × absences'
    """
    intercept, *slopes = map(float, theta)
    parts = [
        f" {'−' if slope < 0 else '+'} {number(abs(slope), digits)} × {term}"
        for slope, term in zip(slopes[:most], terms, strict=False)
    ]
    return f"{y} = {number(intercept, digits)}{''.join(parts)}{' + …' * (len(parts) < len(terms))}"
