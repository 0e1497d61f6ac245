import { PLOT_AT_ONCE, PLOT_COPIES, ROLES } from "../generated/constants";
import type { Event, LoyaltyCard, PlotCard, Role, View } from "../generated/game";

/** The cards and tokens that add-ons put on the table. */
export type Piece = PlotCard | LoyaltyCard | "excalibur" | "trapper";

export const PLOT_CARDS = Object.keys(PLOT_COPIES) as PlotCard[];

export function isPiece(thing: Role | Piece): thing is Piece {
  return !ROLES.includes(thing as Role);
}

export function isPlotCard(name: string): name is PlotCard {
  return name in PLOT_COPIES;
}

/** Pieces of one suit share a colour. */
export function suitOf(piece: Piece): string {
  if (!isPlotCard(piece)) {
    return `suit-${piece}`;
  }
  return PLOT_AT_ONCE.includes(piece) ? "suit-at-once" : "suit-kept";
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

/** The emblem of the add-on that an event belongs to, if it belongs to one. */
export function emblemOf(event: Event): Role | Piece | undefined {
  switch (event.type) {
    case "excalibur_given":
    case "excalibur_used":
      return "excalibur";
    case "card_trapped":
      return "trapper";
    case "loyalty_turned":
    case "plot_given":
    case "plot_taken":
    case "plot_played":
      return event.card;
    case "side_checked":
      return event.by === "lady" ? undefined : event.by;
    case "voted_openly":
      return "charge";
    case "team_cancelled":
      return "king_returns";
    case "card_shown":
      return "we_found_you";
    case "revealer_shown":
      return "revealer";
    case "evil_shown":
      return "minion";
    case "recruit_named":
      return "untrustworthy_servant";
    default:
      return undefined;
  }
}
