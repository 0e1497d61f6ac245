// What the table is discussing now, read from the end of the history.
import type { Board, Event, TalkReason } from "../generated/api";
import { isTalk, phrasesOf } from "./lines";

export type Stance = "for_team" | "against_team";

export interface Discussion {
  /** The team that the leader has suggested, and not yet proposed. */
  suggested: number[] | null;
  /** By seat, its last word on that team, or on the one that is being voted on. */
  stances: Map<number, Stance>;
  lastSpeaker: number | null;
}

export function discussionOf({ history, phase, leader }: Board): Discussion {
  const discussion: Discussion = { suggested: null, stances: new Map(), lastSpeaker: null };
  const start = history.map(isTalk).lastIndexOf(false) + 1;
  for (const talk of history.slice(start).filter(isTalk)) {
    discussion.lastSpeaker = talk.seat;
    for (const { phrase, seats } of phrasesOf(talk)) {
      if (phrase === "team" && phase === "propose" && talk.seat === leader) {
        discussion.suggested = seats;
        discussion.stances.clear();
      }
      const hasTeam = phase === "vote" || discussion.suggested !== null;
      if (hasTeam && (phrase === "for_team" || phrase === "against_team")) {
        discussion.stances.set(talk.seat, phrase);
      }
    }
  }
  return discussion;
}

export interface Citation {
  /** The indexes in the history of the events that bear the reason out. */
  events: number[];
  /** The index, among the proposals, of the one that it is about. */
  proposal?: number;
}

// For a reason that cites talk, the phrases that it may be citing.
const CITED_PHRASES: Partial<Record<TalkReason["kind"], string[]>> = {
  vouched: ["trust", "saw_good"],
  accused: ["suspect", "saw_evil"],
  reported_good: ["saw_good"],
  reported_evil: ["saw_evil"],
  claimed: ["claim"],
};
const OUTCOMES = [
  "team_proposed",
  "voted_openly",
  "votes_shown",
  "votes_counted",
  "quest_ended",
  "quest_hidden",
];

/** What the reason of the phrase at this index points at. An opinion points at nothing. */
export function citationOf(history: Event[], at: number): Citation | undefined {
  const said = history[at];
  if (said?.type !== "said" || !said.reason) {
    return undefined;
  }
  const { reason } = said;
  const earlier = history.slice(0, at);
  if (reason.kind in CITED_PHRASES) {
    const cited = earlier.map((event) => isCitedTalk(event, reason)).lastIndexOf(true);
    return cited < 0 ? undefined : { events: [cited] };
  }

  const starts = earlier.flatMap((event, index) => (event.type === "team_proposed" ? index : []));
  const ended = earlier.findIndex((e) => e.type === "quest_ended" && e.quest === reason.quest);
  const proposal = (reason.proposal ?? starts.filter((start) => start < ended).length) - 1;
  const start = starts[proposal];
  if (start === undefined) {
    return undefined;
  }
  const events = [...earlier.entries()].slice(start, starts[proposal + 1]).filter(([, event]) => {
    const isTheirWord = isTalk(event) && event.seat === reason.seat;
    return OUTCOMES.includes(event.type) || (isTheirWord && reason.kind === "voted_against_word");
  });
  return { events: events.map(([index]) => index), proposal };
}

function isCitedTalk(event: Event, { kind, seat, other, role }: TalkReason): boolean {
  const [speaker, about] = kind.startsWith("reported_") ? [other, seat] : [seat, other];
  if (!isTalk(event) || event.seat !== speaker) {
    return false;
  }
  return phrasesOf(event).some((said) => {
    const isAboutThem = role ? said.role === role : said.seats.includes(about ?? -1);
    return isAboutThem && CITED_PHRASES[kind]?.includes(said.phrase);
  });
}
