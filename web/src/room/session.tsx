import { type ComponentChildren, createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Match, Member, Room, View } from "../generated/api";
import { PUBLIC_MOVES } from "../generated/constants";
import type { QueuedMove } from "../net/queued";
import type { Command } from "../net/types";
import { useStateFor } from "../ui/hooks";
import { NamesContext } from "../ui/WholeNames";
import type { LocalMember } from "./useConnections";

/** Who has confirmed that they hold a shared device, and what they took it for. */
export type Holder =
  { member: number; purpose: "look" } | { member: number; purpose: "move"; turn: number };

export interface Session {
  /** The room as whoever is looking at the device may see it. */
  room: Room;
  /** Send as that member. */
  send(command: Command): Promise<void>;
  /** That member's move, while it is on its way to the server. */
  queuedMove: QueuedMove | null;
  active: LocalMember;
  localMembers: LocalMember[];
  /** The host, if they are on this device. */
  host: LocalMember | undefined;
  live: boolean;
  screen: boolean;
  /** Those on this device who have a seat in the game. With several, the device is passed round. */
  players: LocalMember[];
  isShared: boolean;
  holder: Holder | null;
  setHolder(holder: Holder | null): void;
}

const SessionContext = createContext<Session | null>(null);

interface ProviderProps {
  localMembers: LocalMember[];
  screen: boolean;
  children: ComponentChildren;
}

export function SessionProvider({ localMembers, screen, children }: ProviderProps) {
  const first = localMembers[0] as LocalMember;
  const [chosen, setHolder] = useStateFor<Holder | null>(first.room.match?.number, null);
  // The sockets learn of a deal at different moments, so use the seats that any of them knows of.
  const seats = localMembers.flatMap(({ room }) => room.match?.seats ?? []);
  const players = localMembers.filter(({ room }) =>
    seats.some(({ member }) => member === room.you),
  );
  const isShared = players.length > 1;
  const holding = isShared && playerFor(chosen, players);

  const inTheOpen = players.find(hasOpenMove);
  const active = holding || inTheOpen || players[0] || first;
  const session: Session = {
    room: isShared && !holding ? withoutSecrets(active) : active.room,
    send: (command) => active.connection.send(command),
    queuedMove: isShared && !holding && !hasOpenMove(active) ? null : active.queuedMove,
    active,
    localMembers,
    host: localMembers.find(({ room }) => room.you === room.host),
    live: localMembers.every(({ connection }) => connection.value.live),
    screen,
    players,
    isShared,
    holder: holding ? chosen : null,
    setHolder,
  };
  const names = [...active.room.members, ...seats].map(({ name }) => name);
  return (
    <SessionContext.Provider value={session}>
      <NamesContext.Provider value={names}>{children}</NamesContext.Provider>
    </SessionContext.Provider>
  );
}

/** The player who is to hold the device. One who took it for a move has it for that turn only. */
export function playerFor(holder: Holder | null, players: LocalMember[]): LocalMember | undefined {
  const player = players.find(({ room }) => room.you === holder?.member);
  const isOver = holder?.purpose === "move" && holder.turn !== player?.room.game?.turn;
  return isOver ? undefined : player;
}

/** Whether their move is one that the table watches anyway, and so needs no passing of a device. */
export function hasOpenMove({ room, queuedMove }: LocalMember): boolean {
  const move = room.game?.prompt ?? queuedMove;
  return move ? PUBLIC_MOVES.includes(move.type) : false;
}

function withoutSecrets(local: LocalMember): Room {
  const { room } = local;
  const game = room.game && {
    ...room.game,
    seat: null,
    role: null,
    side: null,
    sees: { evil: [], merlin: [] },
    dagger: false,
    prompt: hasOpenMove(local) ? room.game.prompt : null,
    answer: null,
    secrets: [],
  };
  return { ...room, game };
}

export function useSession(): Session {
  return useContext(SessionContext) as Session;
}

/** For components that are shown only while there is a game. */
export function useGame(): Session & { game: View; match: Match; names: string[] } {
  const session = useSession();
  const match = session.room.match as Match;
  const names = match.seats.map((seat) => seat.name);
  return { ...session, game: session.room.game as View, match, names };
}

export function memberOf(room: Room, id: number | null): Member | undefined {
  return room.members.find((member) => member.id === id);
}

export function nameOf({ room }: LocalMember): string {
  return memberOf(room, room.you)?.name ?? "";
}

export function isRunning(room: Room): boolean {
  return room.game !== null && room.game.winner === null;
}
