import type { Event, GameEnded, QuestEnded, View, VotesShown } from "../generated/game";
import type { Translator, Words } from "../i18n";
import { phraseWords } from "../talk/lines";

// In letters.
const SHORT_NAME = 12;
const SHOWN_AT_LEAST = 6;

/** A proposal, and what came of it so far. */
export interface Proposal {
  leader: number;
  quest: number;
  team: number[];
  votes?: VotesShown;
  ended?: QuestEnded;
}

export function proposalsOf(history: Event[]): Proposal[] {
  const proposals: Proposal[] = [];
  for (const event of history) {
    const last = proposals.at(-1);
    if (event.type === "team_proposed") {
      proposals.push({ leader: event.leader, quest: event.quest, team: event.team });
    } else if (event.type === "votes_shown" && last) {
      last.votes = event;
    } else if (event.type === "quest_ended" && last) {
      last.ended = event;
    }
  }
  return proposals;
}

export function endingOf(game: View): GameEnded | undefined {
  return game.history.find((event) => event.type === "game_ended");
}

/** The players' initials, unless two share one: then seats go by number. */
export function initialsOf(names: string[]): string[] | null {
  const initials = names.map((name) => [...name][0]?.toUpperCase() ?? "");
  return new Set(initials).size === names.length ? initials : null;
}

/** Names for tight places. Long ones that begin alike get their seat's number. */
export function shortNames(names: string[]): string[] {
  const start = (name: string) => [...name].slice(0, SHOWN_AT_LEAST).join("");
  return names.map((name, seat) => {
    const alike = names.filter((other) => start(other) === start(name)).length > 1;
    const letters = [...name];
    // The joiner keeps a Korean particle on the same line as the ellipsis.
    const cut = `${letters.slice(0, SHORT_NAME - 1).join("")}…\u2060`;
    const number = alike && letters.length > SHOWN_AT_LEAST + 2 ? `(${seat + 1})\u00a0` : "";
    return number + (letters.length > SHORT_NAME ? cut : name);
  });
}

export function namesOf(t: Translator, names: string[], seats: number[]): string {
  return t.list(seats.map((seat) => names[seat] ?? "")) || t("story.nobody");
}

/** An event as a sentence. */
export function eventWords(event: Event, names: string[]): Words {
  const name = (seat: number) => names[seat] ?? "";
  return (t) => {
    switch (event.type) {
      case "team_proposed": {
        const team = namesOf(t, names, event.team);
        return t("story.proposed", { name: name(event.leader), names: team, quest: event.quest });
      }
      case "votes_shown": {
        const against = [...names.keys()].filter((seat) => !event.approvals.includes(seat));
        const sides = { yes: namesOf(t, names, event.approvals), no: namesOf(t, names, against) };
        const verdict = t(event.approved ? "reveal.approved" : "reveal.rejected");
        return `${verdict} ${t("story.votes", sides)}`;
      }
      case "quest_ended": {
        const verdict = t(`reveal.${event.result}`, { quest: event.quest });
        return `${verdict} ${t("reveal.fails", { count: event.fails })}`;
      }
      case "lady_used":
        return t("story.lady", { name: name(event.seat), target: name(event.target) });
      case "dagger_shown":
        return t("story.dagger_shown", { name: name(event.seat) });
      case "dagger_used":
        return t("story.dagger", { name: name(event.seat), target: name(event.target) });
      case "said": {
        const words = phraseWords(event.phrase, event.seats.map(name), event.role)(t);
        return t("story.said", { name: name(event.seat), words });
      }
      case "game_ended":
        return t(`ending.${event.winner}`);
      default:
        return "";
    }
  };
}
