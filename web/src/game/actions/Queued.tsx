import { type Translator, useTranslator } from "../../i18n";
import type { QueuedMove } from "../../net/queued";
import { useGame } from "../../room/session";
import { namesOf, shortNames } from "../names";
import { isPlotCard } from "../pieces";

/** Says that a move has been made on this device, and has not reached the table yet. */
export function QueuedNote({ move }: { move?: string }) {
  const t = useTranslator();
  const { live } = useGame();
  const state = t(live ? "action.sending" : "action.queued");
  return (
    <p class="move-state queued" role="status">
      {state} {move && <b>{move}</b>}
    </p>
  );
}

/** A move in the words of its button. A quest card or a side has none: it could betray a role. */
export function moveWords(t: Translator, move: QueuedMove, names: string[]): string | undefined {
  const named = (seats: number[]) => namesOf(t, shortNames(names), seats);
  switch (move.type) {
    case "vote":
    case "quest":
    case "show_side":
    case "hide_result":
      return undefined;
    case "propose":
      return t("action.team", { names: named(move.team) });
    case "take_plot":
      return isPlotCard(move.choice) ? t(`plot.${move.choice}`) : undefined;
    case "lead_to_victory":
    case "king_returns":
      return t(move.choice === "pass" ? "action.pass" : `action.${move.type}`);
  }
  const partner = "partner" in move ? move.partner : null;
  const seats = [move.target, partner].filter((seat) => typeof seat === "number");
  return seats.length > 0 ? t(`action.${move.type}`, { name: named(seats) }) : t("action.pass");
}
