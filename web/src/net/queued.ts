// A command is queued from the tap until the server's answer: for a moment, or while offline.
import type { Move, Room, Settings } from "../generated/api";
import type { Command } from "./types";

export type QueuedMove = Move & { prompt: number };

function isMove(command: Command): command is QueuedMove {
  return "prompt" in command && command.type !== "pick" && command.type !== "retract";
}

/** The member's move for the current turn, if the server has yet to answer it. */
export function queuedMoveOf(room: Room, queued: Command[]): QueuedMove | null {
  const moves = queued.filter(isMove).filter(({ prompt }) => prompt === room.game?.turn);
  return moves.at(-1) ?? null;
}

/**
 * The room as it will be once the queued commands are accepted. Controls show this, so that a
 * second tap builds on the first. A command that is refused simply drops out again.
 */
export function withQueued(stored: Room, queued: Command[]): Room {
  const room = queued.reduce(afterCommand, stored);
  const move = queuedMoveOf(room, queued);
  if (move && room.game) {
    return { ...room, game: { ...room.game, prompt: null, answer: move } };
  }
  return room;
}

function afterCommand(room: Room, command: Command): Room {
  switch (command.type) {
    case "configure": {
      const { type: _, ...changes } = command;
      const deck = Array.isArray(changes.roles)
        ? { ...room.deck, roles: changes.roles }
        : room.deck;
      return { ...room, deck, settings: { ...room.settings, ...changes } as Settings };
    }
    case "arrange":
      return { ...room, seating: command.seating };
    case "sit": {
      const leaver = command.seated === false ? (command.member ?? room.you) : null;
      return { ...room, seating: room.seating.filter((member) => member !== leaver) };
    }
    case "lock":
      return { ...room, locked: command.locked ?? true };
    case "pause":
      return { ...room, match: room.match && { ...room.match, paused: command.paused ?? true } };
    case "propose": {
      if (!room.match || command.prompt !== room.game?.turn) {
        return room;
      }
      const draft = { team: command.team, quest: command.quest ?? null };
      return { ...room, match: { ...room.match, draft } };
    }
    default:
      return room;
  }
}
