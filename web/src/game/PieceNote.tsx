import { Emblem } from "../art/Emblem";
import type { View } from "../generated/api";
import type { MessageKey } from "../generated/messages";
import type { PlotCard } from "../net/types";
import { Bilingual } from "../ui/Bilingual";
import { examinedBy, isPassedToken, isPlotCard, type PassedToken } from "./pieces";

type Subject =
  | PlotCard
  | PassedToken
  | "excalibur"
  | "trapper"
  | "watch"
  | "trickster"
  | "untrustworthy_servant"
  | "witch";

const SUBJECTS: Record<string, Subject> = {
  give_excalibur: "excalibur",
  use_excalibur: "excalibur",
  trap: "trapper",
  watch: "watch",
  hide_result: "witch",
  take_plot: "restore_your_honor",
  show_side: "trickster",
  recruit: "untrustworthy_servant",
};

/** The add-on that the table is waiting on, if it is waiting on one. */
export function subjectOf(game: View, picked?: PlotCard): Subject | undefined {
  if (game.phase === "give_plot") {
    return picked ?? game.drawn[0];
  }
  return isPlotCard(game.phase) ? game.phase : (SUBJECTS[game.phase] ?? examinedBy(game));
}

function keysOf(subject: Subject): [name: MessageKey, rule: MessageKey] {
  if (isPlotCard(subject)) {
    return [`plot.${subject}`, `guide.${subject}`];
  }
  if (subject === "excalibur" || subject === "trapper" || isPassedToken(subject)) {
    return [`option.${subject}`, `option.${subject}.hint`];
  }
  return [subject === "watch" ? "term.watch" : `role.${subject}`, `hint.${subject}`];
}

/** What a card does, said where it comes up, so that nobody need open the rules. */
export function PieceNote({ subject }: { subject: Subject }) {
  const [name, rule] = keysOf(subject);
  return (
    <p class="piece-note">
      <Emblem of={subject} />
      <span>
        <Bilingual words={(t) => t("hint.named", { name: t(name), rule: t(rule) })} />
      </span>
    </p>
  );
}
