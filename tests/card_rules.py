"""A second statement of the rules for quest cards, which reads only a game's roles and moves."""

from collections import Counter

OWNERS = {
    "magic": {"good_sorcerer", "evil_sorcerer"},
    "rogue": {"good_rogue", "evil_rogue"},
    "message": {"senior_messenger", "junior_messenger", "evil_messenger"},
}


def quests_played(game):
    """In order, each quest's number and the cards that counted, as `(success, kind)`."""
    quests, quest, watched, messages = [], None, None, Counter()
    for seat, move in game.played:
        role = game.roles[seat]
        if move.type == "propose":
            quest, watched, cards = move.quest, None, {}
        elif move.type == "watch":
            watched = move.target
        elif move.type == "quest":
            assert move.card is None or role in OWNERS[move.card]
            assert not (move.card == "rogue" and seat == watched)
            messages[seat] += move.card == "message" and move.success
            assert messages[seat] <= 2
            if not cards:
                quests.append((quest, cards))
            cards[seat] = (move.success or role == "moregano", move.card)
        elif move.type == "use_excalibur" and move.target is not None:
            cards[move.target] = (not cards[move.target][0], None)
        elif move.type == "trap":
            del cards[move.target]
    return [(quest, list(cards.values())) for quest, cards in quests]


def check_the_cards(game):
    """A finished game's results, and whether a Rogue won it, must be what its cards come to."""
    view, quests = game.view(), quests_played(game)
    so_far, results = [], [None] * 5
    for nth, (quest, cards) in enumerate(quests, start=1):
        assert 3 not in (results.count("success"), results.count("fail"))
        so_far += cards
        fails = sum(not success for success, _ in cards)
        if nth == 5:
            fails += so_far.count((False, "message")) >= 2
            fails -= so_far.count((True, "message")) >= 3
        succeeded = fails < (2 if quest == 4 and len(game.roles) >= 7 else 1)
        if cards.count((True, "magic")) == 1:
            succeeded = not succeeded
        results[quest - 1] = "success" if succeeded else "fail"
    assert list(view.quests) == results

    alone = None
    for rogue, success, result in (("good_rogue", True, "success"), ("evil_rogue", False, "fail")):
        card = (success, "rogue")
        if results.count(result) == 3 and card in quests[-1][1] and so_far.count(card) >= 2:
            alone = game.roles.index(rogue)
    assert (view.reason == "rogue") == (alone is not None)
    assert alone is None or view.history[-1].winners == (alone,)
