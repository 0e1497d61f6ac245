import { useEffect } from "preact/hooks";
import { useObservable } from "../device/observable";
import { go } from "../device/route";
import { stored } from "../device/storage";
import type { NightTable, NightView } from "../generated/api";
import { enterRoom } from "../room/enter";
import { reportError, toast } from "../ui/Toasts";
import { nightTable } from "./part";

/** An organiser's laptop is better left on the club's page. */
export const followsTable = stored("club.follows", true);
const lastFollowed = stored("club.followed", "");

export function ownTable(night: NightView): NightTable | undefined {
  return night.tables.find(({ players }) => players.some(({ id }) => id === night.you));
}

export async function goToTable(club: string, room: string): Promise<void> {
  // A token from an earlier round at this table no longer works, so get a new one first.
  await enterRoom(room, {});
  nightTable.set({ club, room });
  go(`/r/${room}`);
}

/** Take this device to its player's table, once for each seating, so that they can come back. */
export function useFollowing(club: string, night: NightView | undefined): void {
  const follows = useObservable(followsTable);
  const table = night && ownTable(night);
  const isReady = table && (table.with_box || table.room);
  const seating = isReady
    ? [club, night?.began_at, table.round, table.number, table.room].join()
    : "";
  useEffect(() => {
    if (!table || !seating || !follows || seating === lastFollowed.value) {
      return;
    }
    lastFollowed.set(seating);
    toast((t) => t("club.your_table", { number: table.number }));
    if (!table.room) {
      go(`/c/${club}`);
    } else if (location.pathname !== `/r/${table.room}`) {
      goToTable(club, table.room).catch(reportError);
    }
  }, [seating, follows]);
}
