// What a role sees and plays, from the traits that engine/traits.py explains. This is the twin of
// engine/powers.py, and tests/test_web.py holds the two together.
import type { Card, Options, Role } from "../generated/api";
import { OWN_TRAITS, ROLES, SIDE_OF, USUAL_TRAITS } from "../generated/constants";

export interface RoleTraits {
  wakes_as: string | null;
  seen_by: string[];
  knows: Role[];
  known_to_evil: boolean;
  cards: Card[];
  last_fail: number;
  sees_roles: boolean;
  counts_as: Role | null;
  believes: Role | null;
  dagger_ending: "assassination" | "lovers" | "messengers" | "guinevere";
  with_option?: [option: keyof Options, value: unknown, changes: Partial<RoleTraits>][];
}

export const LAST_QUEST = USUAL_TRAITS.evil.last_fail;

export function traitsOf(role: Role, options?: Options): RoleTraits {
  const traits = { ...USUAL_TRAITS[SIDE_OF[role]], ...OWN_TRAITS[role] };
  for (const [option, value, changes] of traits.with_option ?? []) {
    if (options?.[option] === value) {
      Object.assign(traits, changes);
    }
  }
  return traits;
}

/** The roles that the night shows to this one: `known` as the very role, the rest all alike. */
export function sightOf(role: Role, options?: Options): { shown: Role[]; known: Role[] } {
  const own = traitsOf(role, options);
  const shown = ROLES.filter((other) => {
    return own.wakes_as !== null && traitsOf(other, options).seen_by.includes(own.wakes_as);
  });
  const toldApart = shown.filter((other) => {
    return own.sees_roles || (own.wakes_as === "evil" && traitsOf(other, options).known_to_evil);
  });
  return { shown, known: [...own.knows, ...toldApart] };
}

export function countsAs(role: Role, other: Role | null): boolean {
  return role === other || (other !== null && traitsOf(role).counts_as === other);
}

export function isMerlin(role: Role): boolean {
  return countsAs(role, "merlin");
}

/** Whom the dagger may name in this deck instead of Merlin. Each has a message `term.NAME`. */
export function otherTargets(deck: Role[]) {
  const endings = new Set(deck.map((role) => traitsOf(role).dagger_ending));
  return [...endings].filter((ending) => ending !== "assassination");
}

export function mustFail(role: Role, options: Options): boolean {
  return !traitsOf(role, options).cards.includes("success");
}
