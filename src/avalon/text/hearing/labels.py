"""What the network can say of a line, and of each player or role that the line mentions."""

from collections import defaultdict
from collections.abc import Sequence

from avalon.engine import Role
from avalon.text.hearing.tokens import Token

# A seat, a role, or None for the line as a whole.
Subject = int | Role | None

OF_A_SEAT = (
    "trust",
    "suspect",
    "team",
    "one_of",
    "merlin",
    "saw_good",
    "saw_evil",
    "agree",
    "disagree",
    "why",
    "whom",
    "swap_off",
    "swap_on",
)
OF_A_ROLE = ("claim",)
OF_THE_LINE = (
    "for_team",
    "against_team",
    "i_am_good",
    "unsure",
    "last_chance",
    "whom_anyone",
    "one_of_this_team",
    # These are replies, such as "I agree" or "you're lying", that leave out whom they are to.
    "trust_you",
    "suspect_you",
    "agree_you",
    "disagree_you",
    "why_you",
    "why_leader",
)
LABELS = (*OF_A_SEAT, *OF_A_ROLE, *OF_THE_LINE)


def labels_of(subject: Subject) -> tuple[str, ...]:
    if subject is None:
        return OF_THE_LINE
    return OF_A_ROLE if isinstance(subject, Role) else OF_A_SEAT


def subjects(tokens: Sequence[Token]) -> dict[Subject, list[int]]:
    """Where each subject's tokens are. A subject has a label if any one of its tokens does."""
    places: dict[Subject, list[int]] = defaultdict(list)
    for at, token in enumerate(tokens):
        places[None].append(at)
        if token.mention:
            places[token.mention.about].append(at)
    return places
