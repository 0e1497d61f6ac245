"""The rules, with no I/O, clock or randomness of their own.

This module offers only what a seat may use. The deal, the state and the transitions are in `deal`,
`state` and `play`, which bots and inference may not import.
"""

from avalon.engine.errors import AvalonError, IllegalMoveError, InvalidMoveError, InvalidSetupError
from avalon.engine.moves import Move, Prompt
from avalon.engine.roles import Role, Side
from avalon.engine.rules.assassination import (
    Assassinate,
    AssassinatePrompt,
    DaggerShown,
    DaggerUsed,
)
from avalon.engine.rules.checks import LoyaltySeen
from avalon.engine.rules.ending import GameEnded
from avalon.engine.rules.lady import Examine, ExaminePrompt, LadyUsed
from avalon.engine.rules.proposal import Propose, ProposePrompt, TeamProposed
from avalon.engine.rules.quest import CardPlayed, Quest, QuestEnded, QuestPrompt
from avalon.engine.rules.vote import Vote, VotePrompt, VotesShown
from avalon.engine.setup import Options, Setup
from avalon.engine.talk import Phrase, Said
from avalon.engine.view import Board, Event, Hand, Reason, Result, Secret, View

__all__ = [
    "Assassinate",
    "AssassinatePrompt",
    "AvalonError",
    "Board",
    "CardPlayed",
    "DaggerShown",
    "DaggerUsed",
    "Event",
    "Examine",
    "ExaminePrompt",
    "GameEnded",
    "Hand",
    "IllegalMoveError",
    "InvalidMoveError",
    "InvalidSetupError",
    "LadyUsed",
    "LoyaltySeen",
    "Move",
    "Options",
    "Phrase",
    "Prompt",
    "Propose",
    "ProposePrompt",
    "Quest",
    "QuestEnded",
    "QuestPrompt",
    "Reason",
    "Result",
    "Role",
    "Said",
    "Secret",
    "Setup",
    "Side",
    "TeamProposed",
    "View",
    "Vote",
    "VotePrompt",
    "VotesShown",
]
