// Quest cards, the special ones of some roles included.
import type { IconName } from "../art/Icon";
import type { Card, QuestEnded, Role } from "../generated/api";
import { CARDS } from "../generated/constants";
import { traitsOf } from "../rules/traits";

export type CardKind = NonNullable<(typeof CARDS)[Card]["kind"]>;

/** The card that an event or a secret is about. */
export function cardIn(fact: { success: boolean; card?: Card | null }): Card {
  return fact.card ?? (fact.success ? "success" : "fail");
}

export function iconOf(card: Card): IconName {
  return CARDS[card].kind ?? (card === "success" ? "good" : "evil");
}

/** The kinds of special card that these roles hold. */
export function kindsOf(roles: Role[]): CardKind[] {
  const cards = roles.flatMap((role) => traitsOf(role).cards);
  return [...new Set(cards.flatMap((card) => CARDS[card].kind ?? []))];
}

/** A quest's `count` cards in the order that they are turned over, with the fails last. */
export function cardsShown(ended: QuestEnded, count: number) {
  const fails = ended.fails ?? 0;
  const special = ended.cards ?? [];
  const good = special.filter((card) => CARDS[card].success);
  const evil = special.filter((card) => !CARDS[card].success);
  const copies = (card: Card, length: number) => Array<Card>(length).fill(card);
  return [
    ...copies("success", count - fails - good.length),
    ...good,
    ...copies("fail", fails - evil.length),
    ...evil,
  ];
}
