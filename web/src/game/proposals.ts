// Groups the history into the columns of the grid of votes. The server could send the columns too,
// but they repeat the history. A test holds them to the engine's own, of engine/history.py.
import type { Event, QuestEnded } from "../generated/api";
import { narrationOf } from "./story";

/** What an add-on did to a team member or to their card. */
export type CardEffect = "excalibur" | "flipped" | "face_up" | "ambushed" | "trapped" | "watched";

/** A proposal, and what came of it so far. */
export interface Proposal {
  leader: number;
  quest: number;
  team: number[];
  /** By seat, the votes that the table has been shown. */
  votes: Record<number, boolean>;
  /** How many approved, where that is all that was shown. */
  count?: number;
  fate?: "approved" | "rejected" | "waived" | "cancelled";
  effects: { seat: number; effect: CardEffect }[];
  /** If the Witch hid the result, `ended` comes only when the game is decided. */
  hidden?: boolean;
  ended?: QuestEnded;
}

export function proposalsOf(history: Event[], players: number): Proposal[] {
  const proposals: Proposal[] = [];
  for (const event of history) {
    const hidden = proposals.find((each) => {
      return each.hidden && event.type === "quest_ended" && event.quest === each.quest;
    });
    const last = hidden ?? proposals.at(-1);
    if (event.type === "team_proposed") {
      const { leader, quest, team } = event;
      proposals.push({ leader, quest, team, votes: {}, effects: [] });
    } else if (last) {
      follow(last, event, players);
    }
  }
  return proposals;
}

function follow(proposal: Proposal, event: Event, players: number): void {
  const { effect } = narrationOf(event);
  if (effect && "target" in event && event.target !== null) {
    proposal.effects.push({ seat: event.target, effect });
  }
  switch (event.type) {
    case "voted_openly":
      proposal.votes[event.seat] = event.approve;
      break;
    case "votes_shown":
      for (let seat = 0; seat < players; seat++) {
        proposal.votes[seat] = event.approvals.includes(seat);
      }
      proposal.fate = event.approved ? "approved" : "rejected";
      break;
    case "votes_counted":
      proposal.count = event.count;
      proposal.fate = event.approved ? "approved" : "rejected";
      break;
    case "vote_waived":
      proposal.fate = "waived";
      break;
    case "team_cancelled":
      proposal.fate = "cancelled";
      break;
    case "quest_hidden":
      proposal.hidden = true;
      break;
    case "quest_ended":
      proposal.ended = event;
      break;
  }
}

/** The round, from 1, that a place in the history belongs to. */
export function roundAt(history: Event[], place: number): number {
  const played = history.slice(0, place).flatMap((event) => {
    return event.type === "quest_ended" || event.type === "quest_hidden" ? event.quest : [];
  });
  return new Set(played).size + 1;
}
