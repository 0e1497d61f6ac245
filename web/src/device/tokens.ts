import { type Stored, stored } from "./storage";

const RECENT_ROOMS = 4;

export const lastName = stored("name", "");
export const recentRooms = stored<string[]>("recent", []);

/** The device's tokens for a room: one for each member who plays on it. */
export function tokensFor(code: string, screen = false): Stored<string[]> {
  return stored<string[]>(`${screen ? "screen" : "room"}.${code}`, []);
}

export function keepToken(code: string, token: string, screen = false): void {
  const tokens = tokensFor(code, screen);
  if (!tokens.value.includes(token)) {
    tokens.set([...tokens.value, token]);
  }
  if (!screen) {
    const others = recentRooms.value.filter((other) => other !== code);
    recentRooms.set([code, ...others].slice(0, RECENT_ROOMS));
  }
}

export function forgetAllRooms(): void {
  let keys: string[] = [];
  try {
    keys = Object.keys(localStorage);
  } catch {
    // With no storage, only this page's own rooms are known.
  }
  const kept = keys.flatMap((key) => key.match(/^avalon\.(?:room|screen)\.(\w+)$/)?.[1] ?? []);
  for (const code of [...kept, ...recentRooms.value]) {
    tokensFor(code).forget();
    tokensFor(code, true).forget();
  }
  recentRooms.forget();
}

export function dropToken(code: string, token: string, screen = false): void {
  const tokens = tokensFor(code, screen);
  const left = tokens.value.filter((other) => other !== token);
  if (left.length > 0) {
    tokens.set(left);
    return;
  }
  tokens.forget();
  if (!screen) {
    recentRooms.set(recentRooms.value.filter((other) => other !== code));
  }
}
