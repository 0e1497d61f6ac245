import { shortNames } from "../game/names";
import { narrateAt } from "../game/story";
import { VoteGrid } from "../game/VoteGrid";
import type { Said } from "../generated/api";
import { useTranslator } from "../i18n";
import { useGame } from "../room/session";
import { Button } from "../ui/Button";
import { Sheet } from "../ui/Sheet";
import { WholeNames } from "../ui/WholeNames";
import { citationOf } from "./discussion";
import { useSpeech } from "./useSpeech";

interface CitationSheetProps {
  /** The index in the history of the phrase that gave the reason. */
  at: number;
  onReply(): void;
  onClose(): void;
}

/** The vote, the quest or the remark that a reason points at. */
export function CitationSheet({ at, onReply, onClose }: CitationSheetProps) {
  const t = useTranslator();
  const { game, names } = useGame();
  const { canSpeak } = useSpeech();
  const { seat, reason } = game.history[at] as Said;
  const { events = [], proposal } = citationOf(game.history, at) ?? {};
  const short = shortNames(names);
  const told = (index: number) => <WholeNames text={narrateAt(game.history, index, short)(t)} />;

  return (
    <Sheet title={t("chat.cited")} onClose={onClose}>
      <p class="callout">{told(at)}</p>
      <ul class="cited">
        {events.map((index) => (
          <li key={index}>{told(index)}</li>
        ))}
      </ul>
      {proposal !== undefined && <VoteGrid cited={{ proposal, seat: reason?.seat ?? seat }} />}
      {canSpeak && seat !== game.seat && (
        <Button icon="chat" onClick={onReply}>
          {t("chat.reply", { name: short[seat] ?? "" })}
        </Button>
      )}
    </Sheet>
  );
}
