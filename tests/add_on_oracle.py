"""What one seat is entitled to know with every option on, worked out without the engine.

It reads a game as turns: lists of `(seat, move)` that answer one prompt. Moves other than cards,
secret votes and sides shown are public, so twins share them and they are not listed as facts.
"""

EVIL = {
    *("assassin", "minion", "morgana", "mordred", "oberon"),
    *("evil_lancelot", "trickster", "lunatic", "brute", "revealer"),
    *("wraith", "evil_sorcerer", "evil_rogue", "evil_messenger"),
    *("witch", "hitberon", "mordred_assassin"),
}
UNSEEN = {"wraith", "evil_rogue"}
MERLINS = {"merlin", "merlin_pure"}
# They do not wake with evil, and evil do not see them.
LONERS = {"oberon", "evil_sorcerer"}
# By role, its special card as a move gives it.
SPECIAL = {
    **dict.fromkeys(["good_sorcerer", "evil_sorcerer"], (True, "magic")),
    **dict.fromkeys(["senior_messenger", "junior_messenger"], (True, "message")),
    "evil_messenger": (False, "message"),
    "good_rogue": (True, "rogue"),
    "evil_rogue": (False, "rogue"),
}
SUCCESS, FAIL = (True, None), (False, None)
LANCELOTS = {"good_lancelot", "evil_lancelot"}
LOVERS = {"tristan", "isolde"}
PLAYERS = 10
PLOTS_A_ROUND = 3
EXAMINERS = ("lady", "sea", "ref", "sire", "witch")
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
    wakes_with_evil = own in EVIL - LONERS - UNSEEN - {"hitberon"}
    wakes_with_evil &= own != "evil_lancelot" or variant == 3

    def shown_as(role):
        if role in UNSEEN:
            return False
        if own in MERLINS:
            is_seen = role in {*EVIL, "untrustworthy_servant"} - {"mordred", "mordred_assassin"}
            return is_seen and (own == "merlin" or role)
        if own == "guinevere":
            return role in LANCELOTS
        if own == "senior_messenger":
            return role == "junior_messenger"
        if own == "percival":
            return role in (*MERLINS, "morgana")
        if own == "untrustworthy_servant":
            return role == "assassin"
        if {own, role} == LOVERS or ({own, role} == LANCELOTS and variant == 3):
            return role
        if wakes_with_evil and role == "evil_lancelot" and variant != 3:
            return role
        return wakes_with_evil and role in EVIL - LONERS

    return [seat != viewer and shown_as(role) for seat, role in enumerate(roles)]


def role_told(roles, seat):
    merlin = "merlin_pure" if "merlin_pure" in roles else "merlin"
    return {"melron": merlin, "moregano": "morgana"}.get(roles[seat], roles[seat])


def seats_shown(deal, variant, viewer):
    """The seats that the viewer is shown at night, in the order of their roles in the deck."""
    if deal.roles[viewer] in dict(deal.delusions):
        return dict(deal.delusions)[deal.roles[viewer]]
    seen = [seat for seat, shown in enumerate(_night(deal.roles, variant, viewer)) if shown]
    order = list(type(deal.roles[0]))
    return tuple(sorted(seen, key=lambda seat: order.index(deal.roles[seat])))


def _night_told(deal, variant, viewer):
    """A deluded viewer is shown what the real role would be, but on the deal's false seats."""
    roles, told = deal.roles, role_told(deal.roles, viewer)
    if told == roles[viewer]:
        return _night(roles, variant, viewer)
    deck = [told, *(role for role in type(roles[0]) for each in roles if each == role != told)]
    looks = filter(None, _night(deck, variant, 0))
    false = dict(zip(seats_shown(deal, variant, viewer), looks, strict=False))
    return [false.get(seat, False) for seat in range(len(roles))]


class _Oracle:
    def __init__(self, deal, variant, viewer):
        self.deal, self.roles, self.variant, self.viewer = deal, deal.roles, variant, viewer
        self.evil = {seat for seat, role in enumerate(self.roles) if role in EVIL}
        self.facts = []
        self.results = []
        self.pile = {}
        self.quest = self.face_up = self.checker = None
        self.watched = self.hidden = None
        self.by_sea = self.hides = False
        self.examiners, self.shown, self.messages = [], [], []

        if viewer is not None:
            told = role_told(self.roles, viewer)
            is_deluded = told != self.roles[viewer]
            dagger = self.roles[deal.dagger] == told if is_deluded else deal.dagger == viewer
            self.facts += [told, dagger, _night_told(deal, variant, viewer)]
        if variant == 2:
            self.facts.append(deal.loyalty[:5])
        if "cleric" in self.roles:
            self.check(self.roles.index("cleric"), deal.leader)
        # The Cleric's check comes before any switch, so the round waits for its answer.
        self.is_night = {"cleric", "trickster"} <= set(self.roles)
        if not self.is_night:
            self.begin_round()

    def tell(self, seat, fact):
        if seat == self.viewer:
            self.facts.append(fact)

    def read(self, turn):
        seat, move = turn[0]
        if move.type not in ("use_excalibur", "ambush", "trap", "hide_result"):
            self.end_quest()
        target = getattr(move, "target", None)
        match move.type:
            case "propose":
                self.quest, self.face_up, self.watched = move.quest, None, None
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
            case "watch":
                self.watched = target
            case "hide_result":
                hiders = {seat for seat, move in turn if move.choice == "hide"}
                if not hiders <= self.seats_of("witch"):
                    raise ForbiddenError
                self.hides = bool(hiders)
                self.facts += [self.hides, self.viewer in hiders]
            case "examine":
                if not self.examiners:
                    raise ForbiddenError
                by = self.examiners.pop(0)
                self.check(*((target, seat) if by == "sire" else (seat, target)), by == "sea")
            case "are_you_the_one":
                self.check(seat, target)
            case "show_your_true_nature" | "show_your_strength":
                self.check(target, seat)
            case "show_side":
                believed = "evil" if self.roles[seat] == "moregano" else self.side_shown(seat)
                is_free = self.roles[seat] == "trickster"
                if not is_free and move.choice != believed:
                    raise ForbiddenError
                self.show(seat, move.choice if is_free else self.side_shown(seat))
                self.tell(seat, move.choice)
                if self.is_night:
                    self.is_night = False
                    self.begin_round()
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
            may_fail = role == "moregano" or seat in self.evil - self.seats_of("evil_sorcerer")
            may_fail &= not (role == "brute" and self.quest > 3)
            must_fail = may_fail and (
                role == "lunatic" or (role in LANCELOTS and self.variant == 2)
            )
            if (must_fail if success else not may_fail) or (kind and card != SPECIAL.get(role)):
                raise ForbiddenError
            if card == (True, "message"):
                self.messages.append(seat)
            if (kind == "rogue" and seat == self.watched) or self.messages.count(seat) > 2:
                raise ForbiddenError
            self.tell(seat, card)
            if role == "moregano":
                self.pile[seat] = SUCCESS
            if seat == self.face_up:
                self.facts.append(self.pile[seat])

    def seats_of(self, *roles):
        return {seat for seat, role in enumerate(self.roles) if role in roles}

    def side_shown(self, seat):
        return "evil" if seat in self.evil or self.roles[seat] == "troublemaker" else "good"

    def check(self, checker, target, by_sea=False):
        self.checker, self.by_sea = checker, by_sea
        if "trickster" not in self.roles:
            self.show(target, self.side_shown(target))

    def show(self, target, side):
        self.tell(self.checker, side)
        if self.by_sea and side == "evil":
            role = self.roles[target]
            self.tell(self.checker, self.deal.disguise if role == "troublemaker" else role)

    def end_quest(self):
        if not self.pile:
            return
        cards = sorted(self.pile.values(), key=str)
        self.shown += cards
        fails = sum(not success for success, _ in cards)
        if len(self.results) == 4:
            fails += self.shown.count((False, "message")) >= 2
            fails -= self.shown.count((True, "message")) >= 3
        succeeded = fails < (2 if self.quest == 4 else 1)
        self.results.append(succeeded != (cards.count((True, "magic")) == 1))
        if self.hides:
            self.hidden, self.hides = (len(self.results) - 1, cards), False
        else:
            self.facts.append(cards)
        self.pile = {}
        is_decided = 3 in map(self.results.count, (True, False))
        self.facts.append(is_decided)
        if not is_decided:
            self.begin_round()
            return
        self.facts.append(self.hidden)
        if self.results.count(True) == 3:
            self.facts += [self.deal.dagger, sorted(self.evil)]

    def begin_round(self):
        played = len(self.results)
        seen = list(self.results)
        if self.hidden:
            seen[self.hidden[0]] = None
        last = seen[-1] if seen else True
        is_due = (*[played >= 2] * 2, last is False, played >= 2, last is None)
        self.examiners = [by for by, due in zip(EXAMINERS, is_due, strict=True) if due]
        if seen.count(False) == 2 and "revealer" in self.roles:
            self.facts.append(self.roles.index("revealer"))
        self.facts.append(self.deal.plot[: (played + 1) * PLOTS_A_ROUND])
        card = {1: played - 2, 2: played, 3: -1, 4: played}[self.variant]
        if "good_lancelot" in self.roles and card >= 0:
            self.facts.append(self.deal.loyalty[card])
            if self.deal.loyalty[card] == "switch":
                self.evil ^= set(map(self.roles.index, LANCELOTS))
