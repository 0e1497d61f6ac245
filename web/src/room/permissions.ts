import type { Room } from "../generated/api";
import { useSession } from "./session";
import type { LocalMember } from "./useConnections";

/** The owner, or else an admin, if one is on this device. */
export function useAdmin(): LocalMember | undefined {
  const { localMembers } = useSession();
  const withRank = (rank: string) => localMembers.find(({ room }) => room.rank === rank);
  return withRank("owner") ?? withRank("admin");
}

/** Whoever on this device may answer the door and deal with a nuisance. */
export function useModerator(): LocalMember | undefined {
  const { host } = useSession();
  return useAdmin() ?? host;
}

/** Whether this is the owner, and not just someone whom a host has let into the owner's place. */
export function isKnownOwner(room: Room, member: number): boolean {
  return member === room.owner && !room.unconfirmed.includes(member);
}
