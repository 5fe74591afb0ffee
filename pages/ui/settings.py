"""The one owner of a page's settings. Widgets only show them and write to them.

So a setting outlives its widget: a closed tab, a page switch or a change of columns loses
nothing. A setting that was never set follows its default, which may depend on the data. One that
does not suit the data now is passed over, and comes back when it suits them again.

Each table has its own settings, but for those in `PAGE_WIDE`. A name that starts with "_" is never
part of a link, and nor is anything set for an upload.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st

from regression import InputError

T = TypeVar("T")
Parser = Callable[[Any], T]  # takes a value or its text in a link, and raises InputError

PAGE_WIDE = {
    *("sample", "table", "upload", "_upload", "_last_good", "view", "tab"),
    *("scheme", "passes", "split", "folds", "seed", "draw"),
}
LINK_NAMES = {"learning_rate": "rate"}


@dataclass(frozen=True)
class Linked:
    """A setting as a link gave it, until something asks for it and so says what it must be."""

    texts: Sequence[str]


@dataclass
class Page:
    wide: dict[str, Any] = field(default_factory=dict)
    tables: dict[str, dict[str, Any]] = field(default_factory=dict)
    table: str = ""  # the one in use
    private: bool = False  # whether that is an upload
    arriving: dict[str, Linked] = field(default_factory=dict)  # for a table yet to be chosen
    in_link: dict[str, Any] = field(default_factory=dict)  # as last read; None for a default
    ignored: list[str] = field(default_factory=list)
    redraw: bool = False  # a setting has changed whose control may lie outside the live part
    due: set[str] = field(default_factory=set)  # live parts yet to answer a control of theirs
    move: Mapping[str, Any] | None = None  # what a slider reported, if it began this run

    def home_of(self, name: str) -> dict[str, Any]:
        return self.wide if name in PAGE_WIDE else self.tables.setdefault(self.table, {})

    def follow(self, link: Mapping[str, Sequence[str]]) -> None:
        names = {short: name for name, short in LINK_NAMES.items()}
        given = {names.get(k, k): Linked(v) for k, v in link.items() if not k.startswith("_")}
        self.wide = _unlinked(self.wide) | {k: v for k, v in given.items() if k in PAGE_WIDE}
        self.arriving = {k: v for k, v in given.items() if k not in PAGE_WIDE}
        self.in_link = {}

    def link(self) -> dict[str, list[str]]:
        own = {} if self.private else self.tables.get(self.table, {})
        values = {k: self.in_link.get(k, v) for k, v in (self.wide | own).items()}
        return {
            LINK_NAMES.get(name, name): _texts(value)
            for name, value in values.items()
            if value is not None and not name.startswith("_")
        }


def _unlinked(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if name.startswith("_")}


def _texts(value: Any) -> list[str]:
    if isinstance(value, Linked):
        return list(value.texts)
    return ([_text(item) for item in value] or [""]) if isinstance(value, tuple) else [_text(value)]


def _text(value: Any) -> str:
    if isinstance(value, tuple):
        return ":".join(map(_text, value))
    if isinstance(value, bool | float):
        return str(value).lower().removesuffix(".0")
    return str(value)


def pages() -> dict[str, Page]:
    return st.session_state.setdefault("_pages", {})


def page() -> Page:
    return pages()[st.session_state["_page"]]


def use_table(key: str, *, private: bool) -> None:
    own = page()
    if own.arriving and not private:
        own.tables[key] = _unlinked(own.tables.get(key, {})) | own.arriving
    if key != own.table:
        own.in_link = {name: value for name, value in own.in_link.items() if name in PAGE_WIDE}
    own.table, own.private, own.arriving = key, private, {}


def get(name: str, default: T, parse: Parser[T] = lambda value: value) -> T:
    own, value = page(), default
    home = own.home_of(name)
    if isinstance(stored := home.get(name), Linked):
        del home[name]
        for value in _from_link(name, stored.texts[-1:], parse):
            home[name] = value
    elif stored is not None:
        with suppress(InputError):
            value = parse(stored)
    own.in_link[name] = None if value == default else value
    return value


def get_list(name: str, default: Iterable[T], parse: Parser[T]) -> tuple[T, ...]:
    """`parse` takes one item. Items that do not suit the data are passed over."""
    own, default = page(), tuple(default)
    home = own.home_of(name)
    if isinstance(stored := home.get(name), Linked):
        texts = list(filter(None, stored.texts))
        linked = _from_link(name, texts, parse)
        stored = home[name] = tuple(linked) if linked or not texts else None
    items = []
    for item in stored or ():
        with suppress(InputError):
            items.append(parse(item))
    value = tuple(dict.fromkeys(items)) if items or stored == () else default
    own.in_link[name] = None if value == default else value
    return value


def _from_link(name: str, texts: Sequence[str], parse: Parser[T]) -> list[T]:
    values = []
    for text in texts:
        try:
            values.append(parse(text))
        except InputError as error:
            page().ignored.append(f"The link's {LINK_NAMES.get(name, name)} was ignored: {error}")
    return values


def put(name: str, value: Any) -> None:
    """For a control, to record its own value. None goes back to the default."""
    own = page()
    own.home_of(name)[name] = tuple(value) if isinstance(value, list) else value
    own.in_link.pop(name, None)
    own.ignored = []


def update(**values: Any) -> None:
    """For a callback, to change any settings. The whole page is then drawn again."""
    for name, value in values.items():
        put(name, value)
    page().redraw = True


def apply(changes: Mapping[str, Any], action: str) -> None:
    """`update`, with a way back. `action` is what the button said."""
    before = {name: page().home_of(name).get(name) for name in changes}
    update(**changes, _done=(*get("_done", ()), (action, before)))


def last_action() -> str | None:
    done: Sequence[tuple[str, Any]] = get("_done", ())
    return done[-1][0] if done else None


def undo() -> None:
    done: Sequence[tuple[str, Any]] = get("_done", ())
    if done:
        update(**done[-1][1], _done=done[:-1])


def switch(name: str, to: Hashable) -> None:
    """Gives a setting a separate value for each thing that it is about, such as a column."""
    home = page().home_of(name)
    if (about := home.get(f"_{name} is for", to)) != to:
        home[f"_{name} for {about}"] = home.get(name)
        home[name] = home.pop(f"_{name} for {to}", None)
        page().in_link.pop(name, None)
    home[f"_{name} is for"] = to


def start_afresh(names: Sequence[str], when: object) -> None:
    """Puts these settings back to their defaults whenever `when` changes."""
    home, key = page().home_of(names[0]), f"_{names[0]} was for"
    if home.get(key, when) != when:
        for name in names:
            home.pop(name, None)
            page().in_link.pop(name, None)
    home[key] = when
