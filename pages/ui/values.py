"""What a setting may hold. Each parser takes a value, or the text typed or linked for one."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from pages.ui.settings import Parser
from regression import InputError
from regression.checks import LARGEST
from regression.formats import precise, quoted
from regression.tables.typed import NUMBER, THOUSANDS

T = TypeVar("T")


def typed_number(text: str, *, whole: bool = False) -> float:
    """
    >>> typed_number("5,1"), typed_number("1,500.5"), typed_number("1,500", whole=True)
    (5.1, 1500.5, 1500.0)
    """
    text = text.strip().replace("−", "-")
    grouped = THOUSANDS.fullmatch(text)
    plain = text.replace(",", "" if grouped else ".")
    if grouped and not whole and text.count(",") == 1 and "." not in text:
        raise InputError(
            f"“{text}” could be {plain} or {text.replace(',', '.')}; type one of those."
        )
    if not NUMBER.fullmatch(plain):
        raise InputError(f"“{text:.40}” is not a number.")
    return float(plain)


@dataclass(frozen=True)
class Number:
    low: float = -LARGEST
    high: float = LARGEST
    whole: bool = False

    def __call__(self, given: Any) -> Any:
        value = typed_number(given, whole=self.whole) if isinstance(given, str) else float(given)
        if not self.low <= value <= self.high or (self.whole and not value.is_integer()):
            raise InputError(
                f"“{given!s:.40}” is not a {'whole ' * self.whole}number from "
                f"{precise(self.low)} to {precise(self.high)}."
            )
        return int(value) if self.whole else value


def one_of(options: Iterable[T]) -> Parser[T]:
    by_text = {str(option): option for option in options}

    def parse(given: Any) -> T:
        if str(given) not in by_text:
            raise InputError(f"“{given!s:.40}” is not among {quoted(by_text) or 'the choices'}.")
        return by_text[str(given)]

    return parse


def yes_or_no(given: Any) -> bool:
    return one_of(["true", "false"])(str(given).lower()) == "true"


def pair(first: Parser[Any], second: Parser[Any]) -> Parser[tuple[Any, Any]]:
    """In a link, a colon joins the two."""

    def parse(given: Any) -> tuple[Any, Any]:
        left, right = given.partition(":")[::2] if isinstance(given, str) else given
        return first(left), second(right)

    return parse
