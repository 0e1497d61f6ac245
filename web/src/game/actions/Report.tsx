import type { View } from "../../generated/api";
import { useTranslator } from "../../i18n";
import { useGame } from "../../room/session";
import { isTalk, phrasesOf } from "../../talk/lines";
import { phraseOf, useSpeech } from "../../talk/useSpeech";
import { Button } from "../../ui/Button";
import { useStateFor } from "../../ui/hooks";
import { WholeNames } from "../../ui/WholeNames";
import { shortNames } from "../names";
import { isCheck } from "../pieces";
import { QueuedNote } from "./Queued";

/** After an open check, until the round ends: say what it showed, truly or not, or say nothing. */
export function Report() {
  const t = useTranslator();
  const { game, names, active } = useGame();
  const { canSpeak, words, say } = useSpeech();
  const [declined, setDeclined] = useStateFor<number[]>(game.seat, []);
  const check = unreported(game).find(({ place }) => !declined.includes(place));
  if (!check || !canSpeak || game.phase === "show_side") {
    return null;
  }

  const { place, target } = check;
  // A report cannot be taken back, so while one is queued no other is offered.
  const queued = active.connection.value.queued.find((command) => {
    return command.type === "say" && command.phrase.startsWith("saw_");
  });
  if (queued?.type === "say") {
    return <QueuedNote move={words(phraseOf(queued.phrase, ...(queued.seats ?? [])))} />;
  }
  return (
    <div key={place} class="callout report">
      <p>
        <WholeNames text={t("action.claim", { name: shortNames(names)[target] ?? "" })} />
      </p>
      <div class="chips">
        {(["good", "evil"] as const).map((side) => (
          <Button
            key={side}
            look="chip"
            icon={side}
            irreversible
            onClick={() => say(phraseOf(`saw_${side}`, target))}
          >
            {t(`side.${side}`)}
          </Button>
        ))}
        <Button look="chip" irreversible onClick={() => setDeclined([...declined, place])}>
          {t("action.claim.nothing")}
        </Button>
      </div>
    </div>
  );
}

/** This round's unreported checks. The Cleric's is left out, since asking would reveal him. */
function unreported({ history, seat }: View) {
  let checks: { place: number; target: number }[] = [];
  for (const [place, event] of history.entries()) {
    const own = seat !== null && "seat" in event && event.seat === seat;
    if (own && isCheck(event)) {
      checks.push({ place, target: event.target });
    } else if (own && isTalk(event)) {
      const reports = phrasesOf(event).filter(({ phrase }) => phrase.startsWith("saw_"));
      checks = checks.filter(({ target }) => !reports.some(({ seats }) => seats.includes(target)));
    } else if (event.type === "quest_ended" || event.type === "quest_hidden") {
      checks = [];
    }
  }
  return checks;
}
