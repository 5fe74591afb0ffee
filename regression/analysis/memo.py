"""Results that are kept until what they were worked out from changes."""

from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")


class Memo:
    """It holds the latest result under each name. Tables and fits compare by identity."""

    def __init__(self) -> None:
        self._known: dict[str, tuple[object, Any]] = {}

    def __call__(self, name: str, inputs: object, compute: Callable[[], T]) -> T:
        known = self._known.get(name)
        if known is None or known[0] != inputs:
            del known  # the old result is freed before the new one is made
            self._known.pop(name, None)
            known = self._known[name] = (inputs, compute())
        return known[1]

    def at_hand(self, name: str, inputs: object) -> Any:
        """The result, or None if it is yet to be worked out."""
        known = self._known.get(name)
        return known[1] if known and known[0] == inputs else None

    def clear(self) -> bool:
        """Whether there was anything to let go of."""
        known, self._known = self._known, {}
        return bool(known)
