import { keepToken, lastName } from "../device/tokens";
import type { NewMember } from "../generated/api";
import { createRoom, joinRoom } from "../net/api";
import { ensureProfile } from "../profile/profile";

/** Make a room that this device's profile owns. `typed` is the name, if its owner typed it. */
export async function openRoom(entry: NewMember, typed: string | null) {
  await ensureProfile(typed);
  const created = await createRoom(entry);
  if (typed !== null) {
    lastName.set(typed);
  }
  return created;
}

/** Join a room, or ask to be let in, and keep the tokens. See `joinRoom` for `present`. */
export async function enterRoom(code: string, entry: NewMember, present?: string): Promise<void> {
  const ownName = present ? undefined : entry.name;
  if (ownName) {
    await ensureProfile(ownName);
  }
  const { token, guests } = await joinRoom(code, entry, present);
  if (ownName) {
    lastName.set(ownName);
  }
  for (const each of [token, ...guests]) {
    keepToken(code, each, entry.screen);
  }
}
