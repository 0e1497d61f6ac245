// The profile's key is in a cookie that only the server reads, so the page asks who it is.

import { Observable } from "../device/observable";
import { forgetAllRooms, lastName } from "../device/tokens";
import type {
  Link,
  NameChanged,
  OwnDevice,
  OwnProfile,
  OwnResults,
  Recovery,
  RecoveryCode,
} from "../generated/api";
import { request } from "../net/api";
import { Refused } from "../net/types";

export const ME = "/api/players/me";

/** Null where this device has none, and undefined until the server has been asked. */
export const profile = new Observable<OwnProfile | null | undefined>(undefined);

export async function loadProfile(): Promise<OwnProfile | null> {
  try {
    profile.set(await request<OwnProfile>("GET", ME));
  } catch (error) {
    if (!(error instanceof Refused && error.code === "no_profile")) {
      throw error;
    }
    profile.set(null);
  }
  return profile.value ?? null;
}

let ensuring: Promise<void> = Promise.resolve();

/**
 * Make a profile if this device has none. With no name it takes the first one that is typed later.
 * It never fails: whoever cannot have a profile still plays, as a guest.
 */
export function ensureProfile(name: string | null, { typed = true } = {}): Promise<void> {
  // One at a time, or two quick calls would make two profiles.
  ensuring = ensuring.then(() => makeOrName(name, typed)).catch(() => {});
  return ensuring;
}

async function makeOrName(name: string | null, typed: boolean): Promise<void> {
  const known = profile.value ?? (await loadProfile());
  if (known === null) {
    await request("POST", "/api/players", name === null ? { unnamed: true } : { name });
    await loadProfile();
  } else if (typed && name !== null && known.name === "") {
    await renameProfile(name);
  }
}

/** Resolves to the codes of the rooms that keep the old name. */
export async function renameProfile(name: string): Promise<string[]> {
  const { unchanged } = await request<NameChanged>("PATCH", ME, { name });
  lastName.set((await loadProfile())?.name ?? "");
  return unchanged;
}

export async function signIn(proof: Recovery): Promise<void> {
  const hadAnother = (await loadProfile()) !== null;
  await request("POST", "/api/players/recover", proof);
  if (hadAnother) {
    forgetAllRooms();
  }
  lastName.set((await loadProfile())?.name ?? "");
}

export async function signOut(device: OwnDevice): Promise<void> {
  await request("DELETE", `${ME}/devices/${device.id}`);
  await (device.is_this_one ? leaveNoTrace() : loadProfile());
}

export async function deleteProfile(): Promise<void> {
  await request("DELETE", ME);
  leaveNoTrace();
}

function leaveNoTrace(): void {
  forgetAllRooms();
  lastName.forget();
  profile.set(null);
}

export async function newRecoveryCode(): Promise<string> {
  const { recovery } = await request<RecoveryCode>("POST", `${ME}/recovery`, {});
  profile.set(profile.value && { ...profile.value, has_seen_recovery: true });
  return recovery;
}

export async function newDeviceLink(): Promise<string> {
  return (await request<Link>("POST", `${ME}/links`, {})).link;
}

export function getResults() {
  return request<OwnResults>("GET", `${ME}/results`);
}
