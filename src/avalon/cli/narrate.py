"""`avalon narrate`: the night's calls, for a person to read aloud."""

import argparse

from avalon.cli.common import OK, Commands, add_language
from avalon.engine import InvalidSetupError, Setup
from avalon.engine.roles import parse_role
from avalon.engine.setup import DEFAULT_ROLES, LANCELOT_VARIANTS, ROLE_OPTIONS
from avalon.engine.table import MAX_PLAYERS
from avalon.text import Translator
from avalon.text.narrator import script


def register(commands: Commands) -> None:
    summary = "print the night's calls for a deck"
    parser = commands.add_parser("narrate", help=summary, description=summary)
    parser.add_argument(
        "--roles",
        default=",".join(DEFAULT_ROLES),
        help="the deck's roles, with commas; servants and minions may be left out",
    )
    parser.add_argument(
        "--lancelot",
        type=int,
        choices=LANCELOT_VARIANTS,
        default=1,
        help="the variant, if the Lancelots play (default: 1)",
    )
    parser.add_argument(
        "--option",
        action="append",
        default=[],
        choices=ROLE_OPTIONS,
        help="an option that changes a role's night; may be repeated",
    )
    add_language(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    roles = [parse_role(name) for name in options.roles.split(",") if name.strip()]
    # Whatever does not fit the largest table fits none.
    deck = Setup.for_table(MAX_PLAYERS, roles).deck
    for role in deck:
        if role.traits.needs_referee:
            message = f"{role} needs a referee who knows the deal, so play that game on phones."
            raise InvalidSetupError("needs_referee", message, role=role)
    t = Translator(options.lang)
    for key in script(deck, options.lancelot, options.option):
        print(t(key))
    return OK
