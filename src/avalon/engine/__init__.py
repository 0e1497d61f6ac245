"""The rules of Avalon, with no I/O, clock or randomness of their own.

Start reading at state.py, which explains how a game runs. This module exports only what a player
may use. Bots and the inference may not import the deal, the state or the functions that change it.
"""

from avalon.engine.errors import AvalonError, IllegalMoveError, InvalidMoveError, InvalidSetupError
from avalon.engine.moves import Move, Prompt
from avalon.engine.roles import Role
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
from avalon.engine.talk import Heard, Phrase, Said, TalkReason, Typed
from avalon.engine.traits import Side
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
    "Heard",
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
    "TalkReason",
    "TeamProposed",
    "Typed",
    "View",
    "Vote",
    "VotePrompt",
    "VotesShown",
]
