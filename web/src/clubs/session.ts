import { createContext } from "preact";
import { useContext, useEffect } from "preact/hooks";
import type { ClubView, ListedPlayer, NightView } from "../generated/api";
import type { Translator } from "../i18n";
import type { NameOf } from "../ladder/scores";
import { Refused } from "../net/types";
import type { Request } from "../ui/Request";
import type { ClubApi, ClubCommand } from "./api";

/** What each of a member's pages is given. */
export interface ClubSession {
  api: ClubApi;
  club: ClubView;
  night: NightView;
  isAdmin: boolean;
  /** For a merged player, it gives the name that their games count under. */
  nameOf: NameOf;
  /** It resolves once `club` and `night` show what the command did. */
  send(command: ClubCommand): Promise<void>;
  refresh(): Promise<void>;
}

export const ClubContext = createContext<ClubSession | null>(null);

export function useClub(): ClubSession {
  return useContext(ClubContext) as ClubSession;
}

/** In milliseconds. */
export const POLL_EVERY = 3000;

const SHUT_OUT = ["club_members_only", "club_link_ended", "club_deleted", "no_such_club"];

/** Whether the club has closed to this device, so that asking again would not help. */
export function isShutOut(error: unknown): boolean {
  return error instanceof Refused && SHUT_OUT.includes(error.code);
}

/** Ask again and again while the page is in view, and at once when it comes back into view. */
export function usePolling(request: Request<unknown>, every: number | null = POLL_EVERY): void {
  const isWanted = every !== null && !request.working && !isShutOut(request.error);
  useEffect(() => {
    if (!isWanted) {
      return;
    }
    const poll = () => document.hidden || request.reload();
    const timer = setInterval(poll, every);
    document.addEventListener("visibilitychange", poll);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", poll);
    };
  }, [isWanted, every]);
}

/** Those who can be given a game or a seat. */
export function activePlayers(club: ClubView): ListedPlayer[] {
  return club.players.filter((player) => !player.merged_into && !player.removed);
}

export function byName<Named extends { name: string }>(t: Translator, all: Named[]): Named[] {
  const { compare } = new Intl.Collator(t.language);
  return [...all].sort((one, other) => compare(one.name, other.name));
}

/** A date of the form 2025-03-14, which is the same in every time zone. */
export function dayName(t: Translator, day: string): string {
  return new Date(day).toLocaleDateString(t.language, { dateStyle: "medium", timeZone: "UTC" });
}

/** This device's, in minutes east of UTC. */
export function ownUtcOffset(): number {
  return -new Date().getTimezoneOffset();
}
