import type { RoomCommand } from "../generated/frames";
import type { Move, View } from "../generated/game";
import type { OwnView, SharedView } from "../generated/room";

/** The room as one member sees it. */
export type Room = Omit<SharedView & OwnView, "game"> & { game: View | null };

export type Command = RoomCommand | (Move & { prompt: number });

/** The server's no, or `offline` where there was no answer at all. */
export class Refused extends Error {
  constructor(
    readonly code: string,
    readonly details: Record<string, string | number> = {},
  ) {
    super(code);
  }
}
