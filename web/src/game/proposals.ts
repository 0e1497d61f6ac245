import type { Event, QuestEnded, View } from "../generated/game";

/** What an add-on did to a team member or to their card. */
export type Touch = "excalibur" | "flipped" | "face_up" | "ambushed" | "trapped";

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
  touches: { seat: number; touch: Touch }[];
  ended?: QuestEnded;
}

export function proposalsOf(history: Event[], players: number): Proposal[] {
  const proposals: Proposal[] = [];
  for (const event of history) {
    const last = proposals.at(-1);
    if (event.type === "team_proposed") {
      const { leader, quest, team } = event;
      proposals.push({ leader, quest, team, votes: {}, touches: [] });
    } else if (last) {
      follow(last, event, players);
    }
  }
  return proposals;
}

function follow(proposal: Proposal, event: Event, players: number): void {
  function mark(seat: number | null, touch: Touch) {
    if (seat !== null) {
      proposal.touches.push({ seat, touch });
    }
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
    case "excalibur_given":
      mark(event.target, "excalibur");
      break;
    case "excalibur_used":
      mark(event.target, "flipped");
      break;
    case "plot_played":
      mark(event.target, event.card === "ambush" ? "ambushed" : "face_up");
      break;
    case "card_trapped":
      mark(event.target, "trapped");
      break;
    case "quest_ended":
      proposal.ended = event;
      break;
  }
}

/** The round's rejections. An approval resets them only once King Returns can no longer undo it. */
export function rejectionsOf(game: View): number {
  if (game.phase !== "king_returns") {
    return game.rejections;
  }
  const types = game.history.map(({ type }) => type);
  const round = types.slice(types.lastIndexOf("quest_ended") + 1);
  return round.filter((type) => type === "team_proposed").length - 1;
}

/** The round, from 1, that a place in the history belongs to. */
export function roundAt(history: Event[], place: number): number {
  return history.slice(0, place).filter(({ type }) => type === "quest_ended").length + 1;
}
