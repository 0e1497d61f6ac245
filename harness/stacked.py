"""A real server with a stacked deck, and a way of playing that meets every add-on's prompt."""

from avalon import Deal
from avalon.engine.deal import EDITION
from avalon.engine.piles import plot_pile
from harness.seeded import run
from harness.servers import Server, peaceful

# Each comes early enough for its prompt, and Restore Your Honor finds several cards to take.
PLOT = [
    *("ambush", "king_returns", "charge"),
    *("lead_to_victory", "we_found_you", "restore_your_honor"),
    *("are_you_the_one", "show_your_true_nature", "show_your_strength"),
]
# Ten players, with as many of the Big Box's single roles as fit.
MASKS = [
    *("merlin", "cleric", "troublemaker", "untrustworthy_servant", "tristan", "isolde"),
    *("assassin", "trickster", "lunatic", "revealer"),
]
# Ten more, with every special quest card, the Witch and a deluded role.
SHELF = [
    *(
        "merlin_pure",
        "good_sorcerer",
        "good_rogue",
        "senior_messenger",
        "junior_messenger",
        "melron",
    ),
    *("evil_sorcerer", "evil_rogue", "evil_messenger", "witch"),
]
EVERY_TOKEN = dict.fromkeys(["lady_of_the_sea", "ref_of_the_rain", "sire_of_the_sea"], True)
EVERY_SWITCH = dict.fromkeys(
    ["lady", "excalibur", "trapper", "plot", "no_fifth_vote", "show_evil", "secret_votes"], True
)


def stacked_server(database, *flags, **settings):
    """It seats good and then evil, seat 0 leads, and the first loyalty card is a switch."""
    return Server(database, *flags, module=__name__, **settings)


def _deal(setup):
    roles = sorted(setup.deck, key=lambda role: role.side == "evil")
    switches = "good_lancelot" in roles and setup.options.lancelot != 3
    plot = [card for card in PLOT if card in plot_pile(setup)]
    return Deal(roles, loyalty=["switch"] * switches, plot=plot, edition=EDITION)


def eager(game, flips=1):
    """Use every card at its first chance, and Excalibur on the first `flips` quests."""
    prompt = game["prompt"]
    if "choices" in prompt:
        return {"choice": prompt["choices"][-1]}
    match prompt["type"]:
        case "use_excalibur" if game["quest"] > flips:
            return {"target": None}
        case "use_excalibur":
            return {"target": prompt["targets"][-1]}
        case "give_plot" if game["drawn"][0] == "restore_your_honor":
            return {"target": prompt["targets"][-1]}
        case "give_plot":
            return {"target": 2 if 2 in prompt["targets"] else 1}
        case "quest":
            return {"success": prompt["success"][0]}
        case "recruit":
            return {"target": MASKS.index("untrustworthy_servant")}
        case "assassinate" if prompt["pairs"]:
            return {"target": MASKS.index("tristan"), "partner": MASKS.index("isolde")}
    return peaceful(game)


if __name__ == "__main__":
    run(_deal)
