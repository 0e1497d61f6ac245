import { useObservable } from "../device/observable";
import { useStored } from "../device/storage";
import type { Line } from "../generated/api";
import { blockedMembers } from "../hall/part";
import { useSession } from "../room/session";

/** The members whose lines this device does not show. Nobody else is told. */
export function useMutedForMe() {
  const { room } = useSession();
  const [muted, setMuted] = useStored<number[]>(`muted.${room.code}`, []);
  const hidden = [...muted, ...useObservable(blockedMembers)];
  return {
    isMuted: (member: number) => hidden.includes(member),
    setMuted(member: number, on: boolean) {
      setMuted(on ? [...muted, member] : muted.filter((other) => other !== member));
    },
    audible: (lines: Line[]) => lines.filter((line) => !hidden.includes(line.member ?? -1)),
  };
}
