"""The flags that choose a model's terms, for both commands."""

from argparse import ArgumentParser, Namespace

from regression.checks import InputError
from regression.cli.shared import unwanted
from regression.linear.terms import Terms
from regression.tables import Table


def add_options(command: ArgumentParser) -> None:
    group = command.add_argument_group("terms (all but --degree and --penalty are repeatable)")
    group.add_argument(
        "--degree", type=int, metavar="N", help="every product of the number inputs up to N"
    )
    for flag, values, meaning in (
        ("--power", ("COL", "N"), "the powers 2 to N of one column"),
        ("--product", ("COL", "COL"), "an interaction"),
        ("--log", "COL", "the natural log of an input, or of y"),
        ("--category", "COL", "its numbers are codes, not amounts"),
        ("--reference", ("COL", "LEVEL"), "the level that a category's others are compared with"),
        ("--season", "COL", "add a date's month of the year"),
    ):
        nargs = 2 if isinstance(values, tuple) else None
        group.add_argument(
            flag, action="append", default=[], nargs=nargs, metavar=values, help=meaning
        )
    group.add_argument(
        "--penalty", type=float, metavar="L", help="ridge: λ, on the standardised terms"
    )


def terms_of(args: Namespace, table: Table) -> Terms:
    """With each column under the table's own name for it, and none that --without names."""

    def name(key: str) -> str:
        return table.column(key.strip()).name

    for column, power in args.power:
        if not power.isdecimal():
            raise InputError(f"The power of “{column}” must be a whole number, not {power}.")
    terms = Terms(
        1 if args.degree is None else args.degree,
        tuple((name(column), int(power)) for column, power in args.power),
        tuple((name(a), name(b)) for a, b in args.product),
        tuple(map(name, args.log)),
        tuple(map(name, args.category)),
        tuple(map(name, args.season)),
        tuple((name(column), level.strip()) for column, level in args.reference),
    )
    return terms.within([name for name in terms.columns if name not in unwanted(args, table)])
