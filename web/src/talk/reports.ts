import type { Event, LadyUsed, SideChecked, View } from "../generated/api";

export function isCheck(event: Event): event is LadyUsed | SideChecked {
  return event.type === "lady_used" || event.type === "side_checked";
}

/** The seats whose side one may say one was shown. Anyone may pose as the Cleric. */
export function reportable({ history, seat }: View): number[] {
  return history
    .filter(isCheck)
    .filter((check) => check.target !== seat && (check.seat === seat || check.seat === null))
    .map(({ target }) => target);
}
