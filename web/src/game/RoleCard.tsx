import { Emblem } from "../art/Emblem";
import { Icon } from "../art/Icon";
import type { CardSeen, LoyaltySeen, Role, Side, View } from "../generated/api";
import { BASE_ROLES, CARD_COPIES, SIDE_OF } from "../generated/constants";
import type { MessageKey } from "../generated/messages";
import { type Translator, useTranslator } from "../i18n";
import { useGame } from "../room/session";
import { countsAs, isMerlin, LAST_QUEST, mustFail, traitsOf } from "../rules/traits";
import { useShrinkToFit } from "../ui/hooks";
import { WholeNames } from "../ui/WholeNames";
import { cardIn, kindsOf } from "./cards";
import { shortNames } from "./names";
import { roundAt } from "./proposals";
import { narrate } from "./story";

/** Every card has the same size and ground, so that its glow on a face tells nothing. */
export function RoleCard() {
  const t = useTranslator();
  const { game, names } = useGame();
  const role = game.role as Role;
  const side = game.side as Side;
  const hasTurned = game.secrets.some(({ type }) => type === "side_changed");
  const learned = game.secrets.filter((secret) => {
    return secret.type === "loyalty_seen" || secret.type === "card_seen";
  });
  const guide = BASE_ROLES.includes(role) ? [] : [t(`guide.${role}`)];
  // A card that is held cannot be scrolled.
  const card = useShrinkToFit<HTMLDivElement>();

  return (
    <div ref={card} class="role-card">
      <Emblem of={role} side={side} />
      <h2>{t(`role.${role}`)}</h2>
      <p class={`side-name ${side}`}>
        <Icon name={side} />
        {t(hasTurned ? `story.side_changed.${side}` : `side.${side}`)}
      </p>
      <Night names={names} />
      <ul class="learned">
        {learned.map((secret, index) => (
          <li key={index}>
            {secret.by === "lady" ? <Icon name="lady" /> : <Emblem of={secret.by} />}
            <WholeNames text={learnedSentence(t, game, secret, shortNames(names))} />
          </li>
        ))}
      </ul>
      <p class="hint">{[...guide, ...reminders(t, game, role, side)].join(" ")}</p>
    </div>
  );
}

/** The players seen at night, with their exact role where that was shown. */
function Night({ names }: { names: string[] }) {
  const t = useTranslator();
  const { game } = useGame();
  const known = new Map<number, Role>();
  for (const secret of game.secrets) {
    if (secret.type === "role_seen") {
      known.set(secret.target, secret.role);
    }
  }
  const isEvil = SIDE_OF[game.role as Role] === "evil";
  const shown = [...game.sees.evil, ...game.sees.merlin, ...(game.sees.lancelots ?? [])].filter(
    (seat) => {
      return isEvil || !known.has(seat);
    },
  );
  const others = [...known.keys()].filter((seat) => !shown.includes(seat));
  if (shown.length + others.length === 0) {
    return game.role === "cleric" ? null : <p>{t("card.sees.nobody")}</p>;
  }

  const group = (title: MessageKey, seats: number[]) =>
    seats.length > 0 && (
      <>
        <p>{t(title)}</p>
        <ul class="seen">
          {seats.map((seat) => (
            <li key={seat}>
              <bdi>{names[seat]}</bdi>
              {known.has(seat) && <small> {t(`role.${known.get(seat) as Role}`)}</small>}
            </li>
          ))}
        </ul>
      </>
    );
  return (
    <>
      {group(sightTitle(game), shown)}
      {group("card.sees.known", others)}
    </>
  );
}

function sightTitle({ sees, deck, role }: View): MessageKey {
  if (sees.lancelots) {
    return "card.sees.lancelots";
  }
  if (sees.merlin.length > 1) {
    return "card.sees.merlin_or_morgana";
  }
  if (sees.merlin.length === 1) {
    return deck.some(isMerlin) ? "card.sees.merlin" : "card.sees.morgana";
  }
  if (role !== "merlin") {
    return "card.sees.allies";
  }
  return deck.includes("untrustworthy_servant") ? "card.sees.evil_but_one" : "card.sees.evil";
}

function learnedSentence(
  t: Translator,
  game: View,
  secret: LoyaltySeen | CardSeen,
  names: string[],
): string {
  if (secret.type === "card_seen" && secret.by === "excalibur") {
    const card = t(`term.${cardIn(secret)}`);
    return t("card.flipped", { name: names[secret.target] ?? "", card, quest: secret.quest });
  }
  const fact = narrate(secret, names)(t);
  // Where sides can switch, it matters when.
  if (secret.type === "loyalty_seen" && game.loyalty.length > 0 && secret.at !== null) {
    const round = t("term.round", { round: roundAt(game.history, secret.at) });
    return t("hint.named", { name: round, rule: fact });
  }
  return fact;
}

function reminders(t: Translator, game: View, role: Role, side: Side): string[] {
  const { wakes_as, last_fail, cards } = traitsOf(role, game.options);
  const playable = cards.map((card) => {
    const copies = CARD_COPIES[card];
    const spent = game.secrets.filter((each) => each.type === "card_played" && each.card === card);
    const name = t(`term.${card}`);
    return copies ? t("card.copies_left", { card: name, count: copies - spent.length }) : name;
  });
  const looksForEvil = wakes_as === "merlin" || wakes_as === "evil";
  const hidden = game.deck.filter((other) => {
    const { seen_by } = traitsOf(other, game.options);
    return looksForEvil && SIDE_OF[other] === "evil" && !seen_by.includes(wakes_as);
  });
  const lookalikes = game.deck.filter((other) => countsAs(role, traitsOf(other).believes));
  const switches = game.history.filter((event) => "card" in event && event.card === "switch");
  return [
    looksForEvil && switches.length % 2 === 1 ? t("card.switched") : "",
    ...hidden.map((other) => t("card.hidden", { role: t(`role.${other}`) })),
    isMerlin(role) ? t("card.merlin") : "",
    ...lookalikes.map((other) => t("card.may_be", { role: t(`role.${other}`) })),
    game.dagger ? t("card.dagger") : "",
    t(questReminder(game, role, side), { last: last_fail, cards: t.list(playable) }),
  ].filter(Boolean);
}

function questReminder(game: View, role: Role, side: Side): MessageKey {
  if (side === "evil" && mustFail(role, game.options)) {
    return "card.must_fail";
  }
  if (kindsOf([role]).length > 0) {
    return "card.special";
  }
  return traitsOf(role).last_fail < LAST_QUEST ? "card.brute" : `card.${side}`;
}
