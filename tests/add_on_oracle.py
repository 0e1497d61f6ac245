"""What one seat is entitled to know with every option on, worked out without the engine.

It reads a game as turns: lists of `(seat, move)` that answer one prompt. Moves other than cards,
secret votes and sides shown are public, so twins share them and they are not listed as facts.
"""

EVIL = {
    *("assassin", "minion", "morgana", "mordred", "oberon"),
    *("evil_lancelot", "trickster", "lunatic", "brute", "revealer"),
    *("wraith", "evil_sorcerer"),
}
UNSEEN = {"wraith"}
# They do not wake with evil, and evil do not see them.
LONERS = {"oberon", "evil_sorcerer"}
# By role, its special card as a move gives it.
SPECIAL = {"good_sorcerer": (True, "magic"), "evil_sorcerer": (True, "magic")}
SUCCESS, FAIL = (True, None), (False, None)
LANCELOTS = {"good_lancelot", "evil_lancelot"}
LOVERS = {"tristan", "isolde"}
PLAYERS = 10
PLOTS_A_ROUND = 3
# No more than this many hold a Charge, and more than this many do not.
OPEN_VOTERS = 2


class ForbiddenError(Exception):
    """The rules do not let that role make that secret move."""


def entitlement(deal, variant, turns, viewer):
    """It may list a fact a little early, which only makes twins more alike."""
    oracle = _Oracle(deal, variant, viewer)
    for turn in turns:
        oracle.read(turn)
    oracle.end_quest()
    return oracle.facts


def _night(roles, variant, viewer):
    """By seat, what it is shown to the viewer as."""
    own = roles[viewer]
    wakes_with_evil = own in EVIL - LONERS - UNSEEN and (own != "evil_lancelot" or variant == 3)

    def shown_as(role):
        if role in UNSEEN:
            return False
        if own == "merlin":
            return role in EVIL - {"mordred"} or role == "untrustworthy_servant"
        if own == "percival":
            return role in ("merlin", "morgana")
        if own == "untrustworthy_servant":
            return role == "assassin"
        if {own, role} == LOVERS or ({own, role} == LANCELOTS and variant == 3):
            return role
        if wakes_with_evil and role == "evil_lancelot" and variant != 3:
            return role
        return wakes_with_evil and role in EVIL - LONERS

    return [shown_as(role) for role in roles]


class _Oracle:
    def __init__(self, deal, variant, viewer):
        self.deal, self.roles, self.variant, self.viewer = deal, deal.roles, variant, viewer
        self.evil = {seat for seat, role in enumerate(self.roles) if role in EVIL}
        self.facts = []
        self.results = []
        self.pile = {}
        self.quest = self.face_up = self.checker = None
        self.plots_given = 0

        if viewer is not None:
            night = _night(self.roles, variant, viewer)
            self.facts += [self.roles[viewer], deal.dagger == viewer, night]
        if variant == 2:
            self.facts.append(deal.loyalty[:5])
        if "cleric" in self.roles:
            self.check(self.roles.index("cleric"), deal.leader)
        self.begin_round()

    def tell(self, seat, fact):
        if seat == self.viewer:
            self.facts.append(fact)

    def read(self, turn):
        seat, move = turn[0]
        if move.type not in ("use_excalibur", "ambush", "trap"):
            self.end_quest()
        target = getattr(move, "target", None)
        match move.type:
            case "propose":
                self.quest, self.face_up = move.quest, None
            case "vote":
                self.count(turn)
            case "we_found_you":
                self.face_up = target
            case "quest":
                self.play(turn)
            case "use_excalibur" | "ambush" | "trap" if target is not None:
                self.tell(seat, self.pile[target])
                if move.type == "use_excalibur":
                    self.pile[target] = FAIL if self.pile[target][0] else SUCCESS
                if move.type == "trap":
                    del self.pile[target]
            case "examine" | "are_you_the_one":
                self.check(seat, target)
            case "show_your_true_nature":
                self.check(target, seat)
            case "give_plot":
                if self.deal.plot[self.plots_given] == "show_your_strength":
                    self.check(target, seat)
                self.plots_given += 1
            case "show_side":
                if self.roles[seat] != "trickster" and move.choice != self.side_shown(seat):
                    raise ForbiddenError
                self.tell(self.checker, move.choice)
                self.tell(seat, move.choice)
            case "recruit":
                self.facts.append(self.roles[target] == "untrustworthy_servant")

    def count(self, turn):
        self.facts.append(sum(vote.approve for _, vote in turn))
        for seat, vote in turn:
            self.tell(self.viewer if len(turn) <= OPEN_VOTERS else seat, vote.approve)

    def play(self, turn):
        self.pile = {seat: (move.success, move.card) for seat, move in turn}
        for seat, card in self.pile.items():
            role, (success, kind) = self.roles[seat], card
            may_fail = seat in self.evil - self.seats_of("evil_sorcerer")
            may_fail &= not (role == "brute" and self.quest > 3)
            must_fail = may_fail and (
                role == "lunatic" or (role in LANCELOTS and self.variant == 2)
            )
            if (must_fail if success else not may_fail) or (kind and card != SPECIAL.get(role)):
                raise ForbiddenError
            self.tell(self.viewer if seat == self.face_up else seat, card)

    def seats_of(self, *roles):
        return {seat for seat, role in enumerate(self.roles) if role in roles}

    def side_shown(self, seat):
        return "evil" if seat in self.evil or self.roles[seat] == "troublemaker" else "good"

    def check(self, checker, target):
        self.checker = checker
        if "trickster" not in self.roles:
            self.tell(checker, self.side_shown(target))

    def end_quest(self):
        if not self.pile:
            return
        cards = sorted(self.pile.values(), key=str)
        self.facts.append(cards)
        fails = sum(not success for success, _ in cards)
        succeeded = fails < (2 if self.quest == 4 else 1)
        self.results.append(succeeded != (cards.count((True, "magic")) == 1))
        self.pile = {}
        if self.results.count(True) == 3:
            self.facts += [self.deal.dagger, sorted(self.evil)]
        elif self.results.count(False) < 3:
            self.begin_round()

    def begin_round(self):
        played = len(self.results)
        if self.results.count(False) == 2 and "revealer" in self.roles:
            self.facts.append(self.roles.index("revealer"))
        self.facts.append(self.deal.plot[: (played + 1) * PLOTS_A_ROUND])
        card = {1: played - 2, 2: played, 3: -1}[self.variant]
        if "good_lancelot" in self.roles and card >= 0:
            self.facts.append(self.deal.loyalty[card])
            if self.deal.loyalty[card] == "switch":
                self.evil ^= set(map(self.roles.index, LANCELOTS))
