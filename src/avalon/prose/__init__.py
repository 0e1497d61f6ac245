"""A view as plain prose, for a language model to read, and the model's reply as a move."""

from collections.abc import Sequence

from avalon.engine import AvalonError, View
from avalon.prose.moves import move_lines
from avalon.prose.past import past_lines
from avalon.prose.replies import read_reply
from avalon.prose.table import own_lines, present_lines, rule_lines, table_lines
from avalon.text import LANGUAGES, Translator, match_language
from avalon.text.terminal import printable

__all__ = ["describe", "read_reply"]


def describe(
    view: View,
    language: str = "en",
    *,
    names: Sequence[str] | None = None,
    rules: bool = True,
    talk: int | None = None,
) -> str:
    """Describe all that a view holds, and its legal moves; with `rules`, the rules in play too.

    With `talk`, only so many of the latest lines of talk are told.
    """
    t = Translator(find_language(language))
    players = player_names(view, names, t)
    # What never changes comes first, so that a model's prompt cache can keep it.
    sections = {
        "rules": rule_lines(view, t) if rules else (),
        "table": table_lines(view, players, t),
        "you": own_lines(view, players, t),
        "past": past_lines(view, players, t, talk),
        "present": present_lines(view, players, t),
        "move": move_lines(view, players, t),
    }
    paragraphs = []
    for name, lines in sections.items():
        if text := "\n".join(lines):
            paragraphs.append(f"# {t(f'prose.title.{name}')}\n{text}")
    return "\n\n".join(paragraphs)


def find_language(tag: str) -> str:
    if language := match_language(tag):
        return language
    message = f"There is no language {tag!r}. The languages are: {', '.join(LANGUAGES)}."
    raise AvalonError("unknown_language", message)


def player_names(view: View, names: Sequence[str] | None, t: Translator) -> list[str]:
    """What to call each player. It always has the seat's number, which is what moves go by."""
    if names is None:
        return [t("prose.player", seat=seat) for seat in range(view.players)]
    if len(names) != view.players:
        message = f"The game has {view.players} players, but there are {len(names)} names."
        raise AvalonError("wrong_names", message)
    # A name with a line break in it could pass for a line of the story.
    return [t("prose.named", seat=seat, name=printable(name)) for seat, name in enumerate(names)]
