// The words of a line of chat.

import { shortNames } from "../game/names";
import type { Event, Heard, Line, Room } from "../generated/api";
import type { Translator, Words } from "../i18n";
import { afterwordWords, plainWords, sayWords } from "./wording";

export type Talk = Extract<Event, { type: "said" | "typed" }>;

export interface LineText {
  main: string;
  reason?: string | null;
  /** What was understood from typed words. It is empty if nothing was. */
  heard?: string;
}

export function isTalk(event: Event | undefined): event is Talk {
  return event?.type === "said" || event?.type === "typed";
}

/** The phrases of a line of talk, whether they were tapped or heard. */
export function phrasesOf(talk: Talk): Heard[] {
  return talk.type === "said" ? [talk] : talk.heard;
}

/** A typed line has none if its text was withheld and nothing was heard in it. */
export function hasWords(talk: Talk): boolean {
  return talk.type === "said" || talk.text !== "" || talk.heard.length > 0;
}

/** The chat without what was said in earlier games, which would only mislead. */
export function currentLines({ chat, match }: Room): Line[] {
  return chat.filter((line) => !line.game || line.game === match?.number);
}

/** The event behind a line, if the line is of the game on the table. */
export function talkOf(line: Line, room: Room): Talk | undefined {
  const event = line.game === room.match?.number ? room.game?.history[line.at ?? -1] : undefined;
  return isTalk(event) ? event : undefined;
}

/** The talk at this index of a game's history. */
export function talkText(t: Translator, history: Event[], at: number, names: string[]): LineText {
  const talk = history[at] as Talk;
  if (talk.type === "said") {
    const { phrase, reason } = sayWords(history, at, names)(t);
    return { main: phrase, reason };
  }
  const heard = talk.heard.map((each) => plainWords(each, talk.seat, names)(t));
  return { main: talk.text, heard: heard.join(" ") };
}

export function lineText(t: Translator, line: Line, room: Room): LineText {
  if (room.game && room.match && talkOf(line, room)) {
    const names = shortNames(room.match.seats.map(({ name }) => name));
    return talkText(t, room.game.history, line.at ?? 0, names);
  }
  return { main: standaloneWords(line)(t) };
}

/** A phrase and its reason as one text. */
export function joined(t: Translator, { main, reason }: LineText): string {
  return reason ? t("talk.with_reason", { phrase: main, reason }) : main;
}

/** A line that has no history to refer to, as when its game has made way for the next. */
function standaloneWords(line: Line): Words {
  const { name, names = [], notice, phrase, role, afterword, text } = line;
  const seats = [...names.keys()];
  if (notice) {
    const [other = "", carrier = ""] = names;
    const kind = notice === "seat_taken" && name === other ? "seat_moved" : notice;
    return (t) => t(`notice.${kind}`, { name: name || t("screen.title"), other, carrier });
  }
  if (afterword) {
    return afterwordWords(afterword, line.id, seats, names);
  }
  return phrase
    ? plainWords({ phrase, seats, role }, names.indexOf(name), names)
    : () => text ?? "";
}
