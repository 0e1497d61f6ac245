import type { GameResult, Standing } from "../generated/analysis";
import type { RoomCommand } from "../generated/frames";
import type { Move, View } from "../generated/game";
import type { OwnView, SharedView } from "../generated/room";

/** The room as one member sees it. */
export type Room = Omit<SharedView & OwnView, "game"> & { game: View | null };

export type Command = RoomCommand | (Move & { prompt: number });

/** What can be seen of a room from outside. */
export interface Door {
  locked: boolean;
  deleted: boolean;
  may_restore: boolean;
  you: string | null;
  is_inside: boolean;
  names: string[];
}

export interface OwnDevice {
  id: string;
  label: string;
  added_at: number;
  seen_at: number;
  is_this_one: boolean;
}

export interface OwnRoom {
  code: string;
  used_at: number;
  others: string[];
  games: number;
  is_running: boolean;
  is_owner: boolean;
  is_screen: boolean;
  erase_at: number | null;
}

export interface OwnProfile {
  name: string;
  has_seen_recovery: boolean;
  devices: OwnDevice[];
  rooms: OwnRoom[];
}

export interface OwnResults {
  standing: Standing;
  games: { room: string; seat: number; result: GameResult }[];
}

/** The server's no, or `offline` where there was no answer at all. */
export class Refused extends Error {
  constructor(
    readonly code: string,
    readonly details: Record<string, string | number> = {},
  ) {
    super(code);
  }
}
