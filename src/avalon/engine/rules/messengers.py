"""Roles: the Messengers' cards add up over the game, and may sway the fifth quest."""

from avalon.engine.rules.quest import QuestEnded, RevealCards, outcome
from avalon.engine.state import Referee
from avalon.engine.table import QUESTS
from avalon.engine.traits import Card
from avalon.engine.view import Event

# So many good messages take a fail away, and so many evil ones add one.
GOOD_NEEDED = 3
EVIL_NEEDED = 2


class MessagesCounted(Event, tag="messages_counted"):
    """The whole game's messages, just before the fifth quest's cards are shown."""

    good: int
    evil: int
    # -1, 0 or 1.
    fails_added: int


class RevealWithMessages(RevealCards):
    needs = ("senior_messenger",)
    replaces = RevealCards

    def run(self, referee: Referee) -> None:
        added = _count_messages(referee) if referee.board.round == len(QUESTS) else 0
        referee.announce(outcome(referee.board, referee.pile, added))


def _count_messages(referee: Referee) -> int:
    cards = list(referee.pile.values())
    for event in (*referee.board.history, referee.withheld):
        if isinstance(event, QuestEnded):
            cards += event.cards or ()
    good, evil = cards.count(Card.GOOD_MESSAGE), cards.count(Card.EVIL_MESSAGE)
    added = int(evil >= EVIL_NEEDED) - int(good >= GOOD_NEEDED)
    referee.announce(MessagesCounted(good, evil, added))
    return added
