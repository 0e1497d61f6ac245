import type { Event, GameEnded } from "../generated/game";
import type { MessageKey } from "../generated/messages";
import type { Translator, Words } from "../i18n";
import { phraseWords } from "../talk/lines";

// In letters.
const SHORT_NAME = 12;
const SHOWN_AT_LEAST = 6;

export function endingOf({ history }: { history: Event[] }): GameEnded | undefined {
  return history.find((event) => event.type === "game_ended");
}

/** Why a game ended. `partner` is the second seat that the dagger named, if it named two. */
export function reasonOf(
  { winner, reason }: Pick<GameEnded, "winner" | "reason">,
  partner: number | null,
): MessageKey {
  if (winner === "good") {
    return "ending.good.quests";
  }
  return partner === null ? `ending.evil.${reason}` : "ending.evil.lovers";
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
  // Who did it, and to whom.
  const who = {
    name: "seat" in event ? name(event.seat ?? -1) : "",
    target: "target" in event ? name(event.target ?? -1) : "",
  };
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
      case "votes_counted": {
        const verdict = t(event.approved ? "reveal.approved" : "reveal.rejected");
        return `${verdict} ${t("story.votes", { yes: event.count, no: names.length - event.count })}`;
      }
      case "lady_used":
        return t("story.lady", who);
      case "dagger_used":
        if (event.partner !== null) {
          const pair = namesOf(t, names, [event.target, event.partner]);
          return t("story.dagger_pair", { ...who, names: pair });
        }
        return t("story.dagger", who);
      case "said": {
        const words = phraseWords(event.phrase, event.seats.map(name), event.role)(t);
        return t("story.said", { name: name(event.seat), words });
      }
      case "typed":
        return t("story.said", { name: name(event.seat), words: event.text });
      case "game_ended":
        return t(`ending.${event.winner}`);
      case "excalibur_used":
        return t(event.target === null ? "story.excalibur_kept" : "story.excalibur_used", who);
      case "side_checked":
        return t(event.seat === null ? "story.cleric" : "story.side_checked", who);
      case "plot_drawn": {
        const cards = t.list(event.cards.map((card) => t(`plot.${card}`)));
        return t("story.plot_drawn", { ...who, cards });
      }
      case "plot_given":
      case "plot_taken":
      case "plot_played": {
        const values = { ...who, card: t(`plot.${event.card}`) };
        return t(event.target === null ? "story.plot_used" : `story.${event.type}`, values);
      }
      case "voted_openly": {
        const vote = t(event.approve ? "term.approve" : "term.reject");
        return t("story.voted_openly", { ...who, vote });
      }
      case "card_shown": {
        const card = t(event.success ? "term.success" : "term.fail");
        return t("story.card_shown", { ...who, card });
      }
      case "loyalty_turned":
        return t(`story.loyalty_turned.${event.card}`, { round: event.round });
      case "evil_shown":
        return t("story.evil_shown", { names: namesOf(t, names, event.seats) });
      case "recruit_named":
        return t(`story.recruit_named.${event.found ? "found" : "missed"}`, who);
      case "dagger_shown":
      case "excalibur_given":
      case "card_trapped":
      case "revealer_shown":
      case "team_cancelled":
      case "vote_waived":
        return t(`story.${event.type}`, who);
    }
  };
}
