import type { Role } from "../generated/api";
import type { Connection } from "../net/connection";
import { withQueued } from "../net/queued";
import { useSession } from "../room/session";
import { RolePicker, withToggled } from "./RolePicker";

/** The host's choice of these roles for the next game. */
export function DeckRoles({ offered }: { offered: Role[] }) {
  const { room, host } = useSession();
  return (
    <RolePicker
      offered={offered}
      chosen={room.deck.roles}
      onToggle={(role) => host && changeRoles(host.connection, (roles) => withToggled(roles, role))}
    />
  );
}

export async function changeRoles(
  connection: Connection,
  change: (roles: Role[]) => Role[],
): Promise<void> {
  // Only the server knows which roles it recommends, so a change to them waits for its answer.
  await connection.answered((command) => {
    return command.type === "configure" && command.roles === "recommended";
  });
  const { room, queued } = connection.value;
  if (room) {
    const roles = change(withQueued(room, queued).deck.roles);
    await connection.send({ type: "configure", roles });
  }
}
