import { Emblem } from "../art/Emblem";
import { Icon } from "../art/Icon";
import type { Event } from "../generated/game";
import { useTranslator } from "../i18n";
import { useGame } from "../room/session";
import { Bilingual } from "../ui/Bilingual";
import { emblemOf } from "./pieces";
import { roundAt } from "./proposals";
import { eventWords, shortNames } from "./story";

const CLAIMS = ["claim", "saw_good", "saw_evil"];
// The grid tells these in full.
const IN_THE_GRID = ["excalibur_given", "voted_openly", "team_cancelled"];

/** What the grid has no column for: the Lady, add-ons and claims. After the game, every phrase. */
export function Asides() {
  const t = useTranslator();
  const { game, names } = useGame();
  const asides = [...game.history.entries()]
    .filter(([, event]) => isAside(event, game.winner !== null))
    .map(([place, event]) => ({ place, event, round: roundAt(game.history, place) }));
  const finale = game.history.findIndex(({ type }) => type === "dagger_shown");

  return (
    <ul class="asides">
      {asides.map(({ place, event, round }, index) => (
        <li key={place}>
          {round !== asides[index - 1]?.round && (
            <small>
              {finale >= 0 && place > finale ? t("rules.end") : t("term.round", { round })}
            </small>
          )}
          <Art event={event} />
          <span>
            <Bilingual words={eventWords(event, shortNames(names))} />
          </span>
        </li>
      ))}
    </ul>
  );
}

function isAside(event: Event, isOver: boolean): boolean {
  if (event.type === "said") {
    return isOver || CLAIMS.includes(event.phrase);
  }
  if (event.type === "excalibur_used") {
    return event.target !== null;
  }
  return event.type === "lady_used" || (!!emblemOf(event) && !IN_THE_GRID.includes(event.type));
}

function Art({ event }: { event: Event }) {
  const emblem = emblemOf(event);
  return emblem ? <Emblem of={emblem} /> : <Icon name={event.type === "said" ? "chat" : "lady"} />;
}
