import { useSession } from "./session";
import type { Identity } from "./useConnections";

/** The owner, or else an admin, if one is on this device. */
export function useAdmin(): Identity | undefined {
  const { identities } = useSession();
  const withRank = (rank: string) => identities.find(({ room }) => room.rank === rank);
  return withRank("owner") ?? withRank("admin");
}

/** Whoever on this device may answer the door and deal with a nuisance. */
export function useModerator(): Identity | undefined {
  const { host } = useSession();
  return useAdmin() ?? host;
}
