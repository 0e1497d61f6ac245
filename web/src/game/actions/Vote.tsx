import { useState } from "preact/hooks";
import { useTranslator } from "../../i18n";
import { useGame } from "../../room/session";
import { Button } from "../../ui/Button";
import { reportError } from "../../ui/Toasts";
import { QueuedNote } from "./Queued";

/**
 * A vote, which can be changed until the last one is in. Once it is stored it lies face down,
 * as a tile does, so that a neighbour cannot read it.
 */
export function Vote({ onSent }: { onSent(): void }) {
  const t = useTranslator();
  const { game, active, queuedMove, live } = useGame();
  const given = game.answer?.type === "vote" ? game.answer.approve : null;
  // What has been tapped since the last Confirm.
  const [chosen, setChosen] = useState<boolean | null>(null);
  const shown = chosen ?? given;
  const nameOf = (approve: boolean) => t(approve ? "term.approve" : "term.reject");

  function confirm() {
    if (chosen !== null && chosen !== given) {
      active.connection.vote(game.turn, chosen).catch(reportError);
    }
    setChosen(null);
    onSent();
  }

  if (given !== null && chosen === null && !queuedMove) {
    return (
      <div class="voted">
        <p class="hint">
          {t(game.options.secret_votes ? "action.voted.secretly" : "action.voted")}
        </p>
        <Button look="chip" irreversible onClick={() => setChosen(given)}>
          {t("action.change_vote")}
        </Button>
      </div>
    );
  }
  const isSending = queuedMove !== null && chosen === null;
  return (
    <>
      {given !== null && queuedMove && (!live || !isSending) && <QueuedNote move={nameOf(given)} />}
      {given !== null && !queuedMove && (
        <p class="move-state">{t("action.stored", { move: nameOf(given) })}</p>
      )}
      <div class="either">
        {[true, false].map((approve) => (
          <Button
            key={approve}
            icon={approve ? "check" : "cross"}
            pressed={shown === approve}
            onClick={() => setChosen(approve)}
          >
            {nameOf(approve)}
          </Button>
        ))}
        <Button look="primary" disabled={chosen === null} onClick={confirm}>
          {t(isSending && live ? "action.sending" : "action.vote")}
        </Button>
      </div>
    </>
  );
}
