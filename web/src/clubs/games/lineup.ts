// The seats of a game that is being entered, as the form changes them.
import type { GameResult, Role, Side } from "../../generated/api";
import { EVIL_COUNT, PLAIN_ROLES, ROLES, SIDE_OF } from "../../generated/constants";
import { isMerlin } from "../../rules/traits";

export interface Slot {
  /** Null where an old spreadsheet gave only the side. */
  role: Role | null;
  /** As it stood at the end. */
  side: Side;
  /** Null for a bot, and undefined while the seat is empty. */
  player?: string | null;
}

const SIDES = ["good", "evil"] as const;

export function slotsOf(game: GameResult): Slot[] {
  return game.sides.map((side, seat) => ({
    role: game.roles[seat] ?? null,
    side,
    player: game.bots[seat] ? null : game.names[seat],
  }));
}

export function specialRoles(slots: Slot[]): Role[] {
  const isSpecial = (role: Role) => role !== PLAIN_ROLES[SIDE_OF[role]];
  return ROLES.filter((role) => isSpecial(role) && slots.some((slot) => slot.role === role));
}

/** Whether the dagger could name this seat, and miss. */
export function mayBeMistaken({ role, side }: Slot): boolean {
  return side === "good" && !(role && isMerlin(role));
}

export function placesFor(side: Side, players: number): number {
  const evil = EVIL_COUNT[players] ?? 0;
  return side === "evil" ? evil : players - evil;
}

/**
 * The seats of another deck, which may be too many if the roles do not fit. A player whose role is
 * still there keeps it, and any other takes a free seat of their side.
 */
export function redealt(slots: Slot[], special: Role[], players: number): Slot[] {
  const dealt = SIDES.flatMap((side) => {
    const roles = special.filter((role) => SIDE_OF[role] === side);
    const plain = Array(Math.max(0, placesFor(side, players) - roles.length));
    return [...roles, ...plain.fill(PLAIN_ROLES[side])].map((role): Slot => ({ role, side }));
  });
  const seat = (old: Slot, fits: (slot: Slot) => boolean) => {
    const free = dealt.find((slot) => slot.player === undefined && fits(slot));
    return free && Object.assign(free, { player: old.player });
  };
  const filled = slots.filter(({ player }) => player !== undefined);
  for (const old of filled.filter((old) => !seat(old, ({ role }) => role === old.role))) {
    seat(old, ({ side }) => side === old.side);
  }
  return dealt;
}

/** Put a player in a seat. If they have another, its player and this one's change places. */
export function withPlayer(slots: Slot[], seat: number, player: string): Slot[] {
  const displaced = slots[seat]?.player;
  return slots.map((slot, index) => {
    if (index === seat) {
      return { ...slot, player: displaced === player ? undefined : player };
    }
    return slot.player === player ? { ...slot, player: displaced } : slot;
  });
}

/** The first empty seat from this one on, going round. */
export function nextEmpty(slots: Slot[], from: number): number | undefined {
  const inTurn = slots.map((_, step) => (from + step) % slots.length);
  return inTurn.find((seat) => slots[seat]?.player === undefined);
}

export function withSidesChanged(slots: Slot[], roles: Role[], hasChanged: boolean): Slot[] {
  return slots.map((slot) => {
    if (!slot.role || !roles.includes(slot.role)) {
      return slot;
    }
    const isGood = (SIDE_OF[slot.role] === "good") !== hasChanged;
    return { ...slot, side: isGood ? "good" : "evil" };
  });
}
