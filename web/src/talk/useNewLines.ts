import type { Line } from "../generated/api";
import { useSession } from "../room/session";
import { useChange } from "../ui/hooks";
import { useMutedForMe } from "./muting";

/** Calls back for each line that arrives, unless this device has muted its speaker. */
export function useNewLines(onLine: (line: Line) => void): void {
  const { chat } = useSession().room;
  const { audible } = useMutedForMe();
  useChange(chat.at(-1)?.id ?? 0, (before) => {
    for (const line of audible(chat).filter(({ id }) => id > before)) {
      onLine(line);
    }
  });
}
