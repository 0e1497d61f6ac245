// Written by scripts/generate.py. Change the Python side and run that again.

import type { Event } from "./game";
import type { Heard } from "./game";
import type { LoyaltyCard } from "./game";
import type { Move } from "./game";
import type { Options } from "./game";
import type { Phrase } from "./game";
import type { PlotCard } from "./game";
import type { Prompt } from "./game";
import type { Role } from "./game";
import type { Secret } from "./game";
import type { Sees } from "./game";
import type { Side } from "./game";
import type { Token } from "./game";

export interface BannedMember {
  member: number;
  name: string;
}

export interface Board {
  deck: Role[];
  options: Options;
  team_sizes: number[];
  fails_needed: number[];
  phase: string;
  turn: number;
  waiting: number[];
  leader: number;
  rejections: number;
  quests: ("fail" | "success" | null)[];
  open_quests: number[];
  quest: number | null;
  team: number[];
  tokens: Token[];
  badges: Token[];
  drawn: PlotCard[];
  loyalty: (LoyaltyCard | null)[];
  history: Event[];
  winner: Side | null;
  reason: "assassination" | "quests" | "rejections" | null;
}

export interface DeckPreview {
  roles: Role[];
  cards: Role[];
  tilt: Side | null;
  remarks: Remark[];
  games: number;
  good_wins: number | null;
  problem: Problem | null;
}

export interface Draft {
  team: number[];
  quest: number | null;
}

export interface Hand {
  seat: number | null;
  role: Role | null;
  side: Side | null;
  sees: Sees;
  dagger: boolean;
  prompt: Prompt | null;
  answer: Move | null;
  secrets: Secret[];
}

export interface Line {
  id: number;
  name: string;
  text?: string | null;
  phrase?: Phrase | null;
  notice?: Notice | null;
  names?: string[];
  role?: Role | null;
  member?: number | null;
  afterword?: "fooled_by" | "found_merlin" | "knew" | "misjudged" | "missed_merlin" | "suspected" | null;
  game?: number | null;
  at?: number | null;
  heard?: Heard[] | null;
}

export interface Match {
  number: number;
  seats: Seat[];
  draft: Draft | null;
  deadline: number | null;
  paused: boolean;
  time_left: number | null;
}

export interface Member {
  id: number;
  name: string;
  bot: string | null;
  screen: boolean;
  carrier: number | null;
}

export interface Motion {
  id: number;
  kind: MotionKind;
  by: number;
  voters: number[];
  opened_at: number;
  seat: number | null;
  yes: number[];
  no: number[];
  closes_at: number | null;
  request: number | null;
  name: string | null;
  carrier: number | null;
  member: number | null;
}

export type MotionKind =
  | "abandon"
  | "bot"
  | "entry"
  | "place"
  | "redeal"
  | "replace"
  | "seat";

export type Notice =
  | "banned"
  | "bot_stands_in"
  | "game_abandoned"
  | "let_back_in"
  | "motion_failed"
  | "muted"
  | "new_host"
  | "new_owner"
  | "paused"
  | "player_back"
  | "redealt"
  | "renamed"
  | "replaced"
  | "resumed"
  | "seat_moved"
  | "seat_moved_to_device"
  | "seat_taken"
  | "seat_taken_on_device"
  | "time_ran_out"
  | "unmuted";

export interface OwnView {
  you: number;
  rank: "admin" | "owner" | null;
  at_door: boolean;
  gallery: Line[];
  game: Hand | null;
  phrases: Record<string, number[]>;
}

export interface Problem {
  error: string;
  details: Record<string, number | string>;
}

export type Remark =
  | "brute_with_targeting"
  | "charge_votes_openly"
  | "dagger_without_assassin"
  | "king_cancels_fifth"
  | "lady_at_small_table"
  | "lancelots_at_small_table"
  | "many_specials"
  | "mordred_without_merlin"
  | "morgana_without_percival"
  | "needs_assassination"
  | "no_merlin"
  | "nothing_checks"
  | "percival_unopposed"
  | "percival_without_merlin"
  | "variant_without_lancelots";

export interface Seat {
  name: string;
  member: number | null;
  bot: string | null;
  handed_over: boolean;
}

export interface Settings {
  roles: Role[] | "recommended";
  options: Options;
  timers: Timers;
  guided: boolean;
  coach: boolean;
  shuffle: boolean;
  approve_newcomers: boolean;
  bot_talk: "full" | "little" | "off";
}

export interface SharedView {
  code: string;
  host: number | null;
  members: Member[];
  away: number[];
  seating: number[];
  locked: boolean;
  owner: number | null;
  admins: number[];
  muted: number[];
  bans: BannedMember[];
  unconfirmed: number[];
  settings: Settings;
  deck: DeckPreview;
  motion: Motion | null;
  requests: Motion[];
  chat: Line[];
  match: Match | null;
  late: number[];
  game: Board | null;
  review: string | null;
}

export interface Timers {
  propose: number | null;
  vote: number | null;
  quest: number | null;
  examine: number | null;
  assassinate: number | null;
  add_on: number | null;
}
