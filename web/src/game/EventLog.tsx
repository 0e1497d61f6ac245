import { Emblem } from "../art/Emblem";
import { Icon } from "../art/Icon";
import type { Event } from "../generated/api";
import { useTranslator } from "../i18n";
import { useGame } from "../room/session";
import { hasWords, isTalk, phrasesOf } from "../talk/lines";
import { useMutedForMe } from "../talk/muting";
import { Bilingual } from "../ui/Bilingual";
import { shortNames } from "./names";
import { roundAt } from "./proposals";
import { emblemOf, narrateAt, narrationOf } from "./story";

const CLAIMS = ["claim", "saw_good", "saw_evil"];

/** Lists what the grid cannot show: the Lady, add-ons, claims and, after the game, all the talk. */
export function EventLog() {
  const t = useTranslator();
  const { game, match, names } = useGame();
  const { isMuted } = useMutedForMe();
  const isHidden = (event: Event) => {
    return isTalk(event) && (!hasWords(event) || isMuted(match.seats[event.seat]?.member ?? -1));
  };
  const entries = [...game.history.entries()]
    .filter(([, event]) => isLogged(event, game.winner !== null) && !isHidden(event))
    .map(([place, event]) => ({ place, event, round: roundAt(game.history, place) }));
  const finale = game.history.findIndex(({ type }) => type === "dagger_shown");

  return (
    <ul class="event-log">
      {entries.map(({ place, event, round }, index) => (
        <li key={place}>
          {round !== entries[index - 1]?.round && (
            <small>
              {finale >= 0 && place > finale ? t("rules.end") : t("term.round", { round })}
            </small>
          )}
          <Art event={event} />
          <span>
            <Bilingual words={narrateAt(game.history, place, shortNames(names))} />
          </span>
        </li>
      ))}
    </ul>
  );
}

function isLogged(event: Event, isOver: boolean): boolean {
  if (isTalk(event)) {
    return isOver || phrasesOf(event).some(({ phrase }) => CLAIMS.includes(phrase));
  }
  return Boolean(narrationOf(event).logged);
}

function Art({ event }: { event: Event }) {
  const emblem = emblemOf(event);
  return emblem ? <Emblem of={emblem} /> : <Icon name={isTalk(event) ? "chat" : "lady"} />;
}
