import { useStored } from "../device/storage";
import type { Line } from "../generated/api";
import { useSession } from "../room/session";

/** The members whose lines this device does not show. Nobody else is told. */
export function useMutedForMe() {
  const { room } = useSession();
  const [muted, setMuted] = useStored<number[]>(`muted.${room.code}`, []);
  return {
    isMuted: (member: number) => muted.includes(member),
    setMuted(member: number, on: boolean) {
      setMuted(on ? [...muted, member] : muted.filter((other) => other !== member));
    },
    audible: (lines: Line[]) => lines.filter((line) => !muted.includes(line.member ?? -1)),
  };
}
