"""Table talk: set phrases, which every player reads in their own language, and typed lines.

Anyone may lie, except about the public history. All of this depends on public facts alone.
"""

from avalon.engine.talk.legality import (
    MAX_HEARD,
    MAX_TEXT,
    MAX_TYPED_LINES,
    LegalPhrase,
    amended,
    check_said,
    check_typed,
    legal_phrases,
    normalised,
    reportable_seats,
)
from avalon.engine.talk.phrases import (
    REPORTS,
    SEATS_NAMED,
    Heard,
    Phrase,
    ReasonKind,
    Said,
    Talk,
    TalkReason,
    Typed,
    phrases_in,
    team_in_question,
)
from avalon.engine.talk.reasons import true_reasons

__all__ = [
    "MAX_HEARD",
    "MAX_TEXT",
    "MAX_TYPED_LINES",
    "REPORTS",
    "SEATS_NAMED",
    "Heard",
    "LegalPhrase",
    "Phrase",
    "ReasonKind",
    "Said",
    "Talk",
    "TalkReason",
    "Typed",
    "amended",
    "check_said",
    "check_typed",
    "legal_phrases",
    "normalised",
    "phrases_in",
    "reportable_seats",
    "team_in_question",
    "true_reasons",
]
