// Written by scripts/generate.py. Change the Python side and run that again.

import type { Role } from "./game";
import type { Sees } from "./game";
import type { Side } from "./game";
import type { Board } from "./room";

export interface Coaching {
  evil: number[];
  merlin: number[];
}

export interface Eyes {
  sees: Sees;
  evil: number[][];
  merlin: number[][];
}

export interface GameResult {
  names: string[];
  bots: boolean[];
  roles: Role[];
  sides: Side[];
  winner: Side;
  reason: "assassination" | "quests" | "rejections";
  dagger: number | null;
  target: number | null;
  id: string | null;
  ended_at: number | null;
  partner: number | null;
  left_early: (string | null)[];
  own_strike: boolean;
  number: number | null;
  void: boolean;
}

export interface Glimpse {
  moment: number;
  seat: number;
  what: "approve" | "evil" | "fail" | "good" | "reject" | "success";
}

export interface History {
  games: GameResult[];
  evening: Standings;
  all_time: Standings;
  people: RecordLine[];
  merged: Merged[];
}

export interface Merged {
  person: number;
  name: string;
  into: string;
}

export interface RecordLine {
  name: string;
  person: number | string;
}

export interface Review {
  names: string[];
  roles: Role[];
  dagger: number | null;
  board: Board;
  onlooker: Eyes;
  seats: Eyes[];
  turning_points: TurningPoint[];
  merlins_worst_vote: TurningPoint | null;
  sides: Side[][];
  glimpses: Glimpse[];
  own_beliefs: number[];
  games: number;
  bots: boolean[];
  shifts: Shift[];
  takeovers: Takeover[];
}

export interface Score {
  wins: number;
  of: number;
}

export interface Shift {
  seat: number;
  name: string;
  bot: boolean;
  moves: number;
}

export interface Standing {
  name: string;
  bot: boolean;
  games: Score;
  good: Score;
  evil: Score;
  roles: Record<string, Score>;
  found_merlin: Score;
  stayed_hidden: Score;
  rated_games: number;
  rating: number | null;
  drew_dagger: Score;
  endings: Record<string, Score>;
}

export interface Standings {
  good: Score;
  with_bots: number;
  endings: Record<string, number>;
  roles: Record<string, Score>;
  players: Standing[];
  games_with_unlisted_players: number;
}

export interface Takeover {
  moment: number;
  seat: number;
  name: string;
  bot: boolean;
}

export interface TurningPoint {
  moment: number;
  kind: "cancelled_fifth" | "flip_failed" | "flip_saved" | "framed" | "knew_better" | "merlin_exposed" | "rejected_fifth" | "swing_vote" | "traitor_exposed";
  quest: number;
  leader: number;
  seat: number;
  other: number | null;
  before: number;
  after: number;
}
