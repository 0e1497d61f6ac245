"""Games in which the table says every kind of thing, for tests of the wordings and of records."""

from avalon import Game, Options, Said
from avalon.engine.talk import REPORTS, legal_phrases, true_reasons
from tests.tables import play_randomly, reject


def random_phrase(view, rng):
    """Any legal phrase, mostly with a true reason."""
    phrases = legal_phrases(view)
    # Few seats can report a check, so those who can are made keen to.
    [legal] = rng.choices(phrases, [8 if each.phrase in REPORTS else 1 for each in phrases])
    count = rng.choice([legal.fewest, rng.randint(legal.fewest, legal.most)])
    seats = tuple(rng.sample(legal.seats, count))
    role = rng.choice(legal.roles) if legal.roles else None

    proposals = sum(event.type == "team_proposed" for event in view.history)
    if rng.random() < 0.3:
        number = rng.choice([None, proposals or None])
        reasons = true_reasons(view, view.seat, proposal=number)
    else:
        reasons = true_reasons(view, view.seat, rng.choice([view.seat, *seats * 3]))
    # A kind is drawn first, or votes would crowd out the rarer ones.
    kind = rng.choice([None, *dict.fromkeys(reason.kind for reason in reasons)])
    reason = rng.choice([each for each in reasons if each.kind == kind]) if kind else None
    return Said(view.seat, legal.phrase, seats, role, reason)


def talkative_game(rng):
    """Five players, with the Lady, and two phrases after every move."""
    roles = ["merlin", "percival", "assassin", "morgana"]
    game = Game(5, roles=roles, options=Options(lady=True), seed=rng.getrandbits(32))
    # Random play seldom reaches a fifth team.
    for _ in range(rng.choice([0, 0, 4])):
        reject(game)
    for _ in play_randomly(game, rng):
        for _ in range(0 if game.outcome else 2):
            game.say(random_phrase(game.view(rng.randrange(5)), rng))
    return game
