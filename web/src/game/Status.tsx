import { useEffect, useState } from "preact/hooks";
import { Icon } from "../art/Icon";
import type { Event, Prompt, View } from "../generated/api";
import { type Translator, useTranslator } from "../i18n";
import type { PlotCard } from "../net/types";
import { useGame } from "../room/session";
import { otherTargets } from "../rules/traits";
import { isTalk } from "../talk/lines";
import { Bilingual } from "../ui/Bilingual";
import { Button } from "../ui/Button";
import { WholeNames } from "../ui/WholeNames";
import { namesOf, shortNames } from "./names";
import { examinedBy, isOpenVote } from "./pieces";
import { emblemOf, narrate } from "./story";
import type { SeatPicker } from "./useSeatPicker";

const MOST_NAMED = 3;

/** One sentence: what happens now, and who is awaited. */
export function Status({ picker }: { picker: SeatPicker | null }) {
  const t = useTranslator();
  const { room, game, names, match, holder } = useGame();
  const mine = game.seat !== null && game.prompt !== null && holder?.purpose !== "look";
  const quest =
    picker?.quest?.quest ?? game.quest ?? match.draft?.quest ?? game.open_quests[0] ?? 1;
  // Bots vote after the people, so it is the people that the table is waiting for.
  const people = game.waiting.filter((seat) => !match.seats[seat]?.bot);
  const voters = people.length > 0 ? people : game.waiting;
  const facts = {
    game,
    names: shortNames(names),
    late: room.late,
    voters,
    quest,
    mine,
    card: picker?.card,
  };
  const latest = latestEventOf(game);

  return (
    <div class={mine ? "status mine" : "status"}>
      <p class="visually-hidden" aria-live="polite">
        {latest && narrate(latest, names)(t)}
      </p>
      <h1 aria-live="polite">
        <Bilingual words={(t) => sentence(t, facts)} />
      </h1>
      {(match.deadline !== null || match.paused) && <Countdown />}
    </div>
  );
}

/** What an add-on has just done. A screen reader has been told already. */
export function LatestEvent() {
  const t = useTranslator();
  const { game, names } = useGame();
  const latest = latestEventOf(game);
  return latest && emblemOf(latest) ? (
    <p class="latest-event" aria-hidden="true">
      <WholeNames text={narrate(latest, shortNames(names))(t)} />
    </p>
  ) : null;
}

function latestEventOf(game: View): Event | undefined {
  return game.history.filter((event) => !isTalk(event)).at(-1);
}

interface Facts {
  game: View;
  names: string[];
  late: number[];
  voters: number[];
  quest: number;
  mine: boolean;
  /** The plot card that this player is about to give. */
  card: PlotCard | undefined;
}

function sentence(t: Translator, facts: Facts): string {
  const { game, names, late, quest, mine } = facts;
  const name = names[game.waiting[0] ?? game.leader] ?? "";
  const size = game.team_sizes[quest - 1] ?? 0;
  const phase = game.phase as Prompt["type"];
  switch (phase) {
    case "vote":
      return voteSentence(t, facts);
    case "quest":
      if (!mine && late.length > 0) {
        return t("status.quest.late", { names: awaitedNames(t, names, late) });
      }
      if (mine && game.badges.some(({ kind, seat }) => kind === "face_up" && seat === game.seat)) {
        return t("status.quest.face_up", { quest });
      }
      break;
    case "hide_result":
      if (!mine && late.length > 0) {
        return t("status.hide_result.late", { names: awaitedNames(t, names, late) });
      }
      break;
    case "assassinate": {
      const others = otherTargets(game.deck).map((target) => t(`term.${target}`));
      if (others.length > 0) {
        const values = { name, targets: t.list(others) };
        return t(mine ? "status.targets.mine" : "status.targets", values);
      }
      break;
    }
  }
  const cards = facts.card ? [facts.card] : [...new Set(game.drawn)];
  const card = t.list(cards.map((each) => t(`plot.${each}`)));
  const topic = examinedBy(game) ?? phase;
  return t(mine ? `status.${topic}.mine` : `status.${topic}`, { name, size, quest, card });
}

function voteSentence(t: Translator, { game, names, voters, mine }: Facts): string {
  const values = { name: names[game.leader] ?? "", names: awaitedNames(t, names, voters) };
  if (isOpenVote(game)) {
    return t(mine ? "status.open_vote.mine" : "status.open_vote", values);
  }
  if (mine) {
    return t("status.vote.mine", values);
  }
  return t(voters.length === names.length ? "status.vote.all" : "status.vote", values);
}

/** Nine names would push the table off a phone. The rest have an hourglass on their seats. */
function awaitedNames(t: Translator, names: string[], seats: number[]): string {
  if (seats.length <= MOST_NAMED) {
    return namesOf(t, names, seats);
  }
  const first = seats.slice(0, MOST_NAMED - 1);
  const count = seats.length - first.length;
  return t("status.and_more", { names: namesOf(t, names, first), count });
}

function Countdown() {
  const t = useTranslator();
  const { room, match, active, players, host } = useGame();
  const [, setTick] = useState(0);
  useEffect(() => {
    const ticking = setInterval(() => setTick(Date.now()), 250);
    return () => clearInterval(ticking);
  }, []);

  const serverTime = Date.now() + active.connection.clockOffset;
  const left = match.deadline === null ? (match.time_left ?? 0) : match.deadline - serverTime;
  const seconds = Math.max(0, Math.ceil(left / 1000));
  const hasLimit = match.deadline !== null || match.time_left !== null;
  const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  const keeper = room.listing && !match.paused ? undefined : (players[0] ?? host);
  return (
    <div class={seconds <= 10 && !match.paused ? "countdown urgent" : "countdown"}>
      <span role="timer">
        {!keeper && <Icon name={match.paused ? "pause" : "clock"} />}
        {hasLimit ? clock : t("status.paused")}
      </span>
      {keeper && (
        <Button
          look="quiet"
          repeatable
          icon={match.paused ? "play" : "pause"}
          label={t(match.paused ? "timers.resume" : "timers.pause")}
          onClick={() => keeper.connection.send({ type: "pause", paused: !match.paused })}
        />
      )}
    </div>
  );
}
