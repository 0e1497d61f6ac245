import type { Event, LadyUsed, Role, SideChecked, View } from "../generated/api";
import { PASSED_TOKENS, PLOT_AT_ONCE, PLOT_COPIES, ROLES } from "../generated/constants";
import type { LoyaltyCard, PlotCard } from "../net/types";

export type PassedToken = (typeof PASSED_TOKENS)[number];
/** The cards and tokens that add-ons put on the table. */
export type Piece = PlotCard | LoyaltyCard | "excalibur" | "trapper" | "watch" | PassedToken;

export const PLOT_CARDS = Object.keys(PLOT_COPIES) as PlotCard[];

export function isPiece(thing: Role | Piece): thing is Piece {
  return !ROLES.includes(thing as Role);
}

export function isPlotCard(name: string): name is PlotCard {
  return name in PLOT_COPIES;
}

export function isPassedToken(name: string): name is PassedToken {
  return PASSED_TOKENS.includes(name as PassedToken);
}

/** What a player is now being examined by, if it is not the Lady of the Lake. */
export function examinedBy({ phase, badges }: View) {
  return phase === "examine" ? (badges[0]?.kind as PassedToken | "witch" | undefined) : undefined;
}

/** Pieces of one suit share a colour. */
export function suitOf(piece: Piece): string {
  if (!isPlotCard(piece)) {
    return `suit-${piece}`;
  }
  return PLOT_AT_ONCE.includes(piece) ? "suit-at-once" : "suit-kept";
}

export function isCheck(event: Event): event is LadyUsed | SideChecked {
  return event.type === "lady_used" || event.type === "side_checked";
}

export function plotCardsOf(game: View, seat: number): PlotCard[] {
  const held = game.tokens.filter((token) => token.seat === seat);
  return held.map(({ kind }) => kind).filter(isPlotCard);
}

/** Whether the vote now being taken is the open one, of those who hold a Charge. */
export function isOpenVote({ phase, tokens, badges }: View): boolean {
  const isOver = badges.some(({ kind }) => kind === "approved" || kind === "rejected");
  return phase === "vote" && !isOver && tokens.some(({ kind }) => kind === "charge");
}
