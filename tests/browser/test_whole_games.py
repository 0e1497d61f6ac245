"""Five phones in three languages play one evening, by tapping, to each of the four endings."""

from playwright.sync_api import expect

from harness.servers import Party, eventually, peaceful

GUESTS = [("ko-KR", "민수"), ("ja-JP", "さくら"), ("en-US", "Dev"), ("ko", "지은")]


def play_out(phones, party, policy):
    while not party[0].game["winner"]:
        games = [member.game for member in party]
        for device, game in zip(phones, games, strict=True):
            if game["prompt"]:
                device.play(game, policy)
        eventually(lambda turn=games[0]["turn"]: moved_on(party[0].game, turn))


def moved_on(game, turn):
    return game["turn"] != turn or game["winner"]


def assert_ending(phones, party, winner, reason):
    roles = party.roles()
    for device in phones:
        device.skip_reveals()
        expect(device.page.locator("h1")).to_have_text(device.t(f"ending.{winner}"))
        device.sees(f"ending.{winner}.{reason}")
        shown = device.page.locator(".cast small").all_inner_texts()
        assert sorted(shown) == sorted(device.t(f"role.{role}.short") for role in roles)


def play_again(phones, party):
    phones[0].tap("ending.again")
    eventually(lambda: not party[0].game["winner"])
    return party.roles()


def naming(target):
    return lambda game: {"target": target} if game["phase"] == "assassinate" else peaceful(game)


def test_an_evening_of_four_games(phone):
    host = phone(reduced_motion="reduce").create("Ana")
    guests = [
        phone(locale, reduced_motion="reduce").join(host.code, name) for locale, name in GUESTS
    ]
    phones = [host, *guests]
    party = Party(device.member for device in phones)
    names = ["Ana", *(name for _, name in GUESTS)]
    assert host.page.evaluate("isSecureContext") is False

    # Good wins: the dagger misses. With the Lady and targeting.
    for option in ("lady", "targeting"):
        switch = host.page.get_by_role("switch", name=host.t(f"option.{option}"))
        switch.click()
        expect(switch).to_be_checked()
    host.tap("lobby.start")
    eventually(lambda: party[0].game)
    roles = party.roles()
    for device, role in zip(phones, roles, strict=True):
        assert device.t(f"role.{role}") in device.read_role()
    play_out(phones, party, naming(roles.index("servant")))
    assert_ending(phones, party, "good", "quests")
    dagger = {"name": names[roles.index("assassin")], "target": names[roles.index("servant")]}
    guests[0].sees("story.dagger", **dagger)
    guests[1].sees("ending.merlin", name=names[roles.index("merlin")])

    # Merlin is found. The way to the dagger has just been tapped.
    party[0].send("configure", options={})
    roles = play_again(phones, party)
    party.play_until("assassinate")
    play_out(phones, party, naming(roles.index("merlin")))
    assert_ending(phones, party, "evil", "assassination")

    # Three quests fail. Everyone taps Fail, and only evil's cards count.
    roles = play_again(phones, party)
    aboard = [roles.index(role) for role in ("minion", "merlin", "servant")]

    def sabotage(game):
        move = peaceful(game)
        if "team" in move:
            move["team"] = aboard[: len(move["team"])]
        return {"success": False} if "success" in move else move

    play_out(phones, party, sabotage)
    assert_ending(phones, party, "evil", "quests")
    assert [cards["fail"] for cards in party[0].game["history"][-1]["cards"]] == [aboard[:1]] * 3

    # Five rejections.
    play_again(phones, party)
    play_out(phones, party, lambda game: peaceful(game) | {"approve": False})
    assert_ending(phones, party, "evil", "rejections")


def test_one_person_fills_the_table_with_bots_and_plays(phone):
    host = phone("ja").create("さくら")
    for _ in range(9):
        host.tap("lobby.add_bot")
    host.sees("lobby.seats", count=10)
    host.tap("deck.recommended")
    host.tap("lobby.start")
    member = host.member
    while not (game := eventually(lambda: own_turn_or_end(member.game)))["winner"]:
        host.play(game)
        eventually(lambda game=game: member.game["prompt"] != game["prompt"])
    host.skip_reveals()
    host.sees(f"ending.{game['winner']}.{game['reason']}")
    host.row("review.title").click()
    host.page.get_by_label(host.t("review.viewer"), exact=True).select_option("3")
    host.sees("review.bots_own", name=host.t("bot_name.Gawain"))


def own_turn_or_end(game):
    return game if game and (game["prompt"] or game["winner"]) else None
