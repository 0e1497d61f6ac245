// What the lobby offers beyond the base box. All of it follows from the engine's declarations.
import type { Piece } from "../game/pieces";
import { SOURCES } from "../generated/add_ons";
import type { Role } from "../generated/api";
import {
  BASE_ROLES,
  EXCLUDES,
  HOUSE_RULES,
  NEEDS,
  PIECE_OPTIONS,
  ROLE_OPTIONS,
  ROLES,
} from "../generated/constants";
import type { MessageKey } from "../generated/messages";

export const ADDED_ROLES = ROLES.filter((role) => !BASE_ROLES.includes(role));
export const ROLE_SWITCHES = Object.keys(ROLE_OPTIONS) as (keyof typeof ROLE_OPTIONS)[];
export const SWITCHES = [...PIECE_OPTIONS, ...HOUSE_RULES, ...ROLE_SWITCHES];

export type SwitchName = (typeof SWITCHES)[number];
export type Source = (typeof SOURCES)[keyof typeof SOURCES];

/** One thing to switch on: an option, a role, or roles that only play together. */
export interface Entry {
  name: MessageKey;
  hint: MessageKey;
  source: Source;
  emblem: Role | Piece | undefined;
  roles: Role[];
  option?: SwitchName;
}

/** The role, and all that it cannot be played without. */
function withNeeds(role: Role): Role[] {
  const roles = [role];
  for (let next = NEEDS[role]?.[0]; next && !roles.includes(next); next = NEEDS[next]?.[0]) {
    roles.push(next);
  }
  return roles;
}

function roleEntry(role: Role): Entry {
  const roles = withNeeds(role).filter((other) => withNeeds(other).includes(role));
  const source = SOURCES[role as keyof typeof SOURCES];
  // A set of roles has its messages under its first role's name.
  const [name, hint] =
    roles.length > 1 ? [`set.${role}`, `set.${role}.hint`] : [`role.${role}`, `guide.${role}`];
  return { name: name as MessageKey, hint: hint as MessageKey, source, emblem: role, roles };
}

export function emblemOfOption(option: SwitchName): Piece | undefined {
  const piece = PIECE_OPTIONS.find((each) => each === option);
  return piece === "plot" ? "king_returns" : piece;
}

function optionEntry(option: SwitchName): Entry {
  return {
    name: `option.${option}`,
    hint: `option.${option}.hint`,
    source: SOURCES[option],
    emblem: emblemOfOption(option),
    roles: [],
    option,
  };
}

function isFirstOfItsSet({ roles }: Entry): boolean {
  return ROLES.find((role) => roles.includes(role)) === roles[0];
}

export const ENTRIES = [
  ...ADDED_ROLES.map(roleEntry).filter(isFirstOfItsSet),
  ...[...PIECE_OPTIONS, ...HOUSE_RULES].map(optionEntry),
];

/** Adding a role brings what it needs, and takes out one that it plays instead of. */
export function withRoleAdded(roles: Role[], role: Role): Role[] {
  const added = withNeeds(role);
  const replaced = added.map((each) => EXCLUDES[each]?.[0]);
  return ROLES.filter((each) => [...roles, ...added].includes(each) && !replaced.includes(each));
}

/** Removing it takes out whatever needs it, and brings back the one that it played instead of. */
export function withRoleRemoved(roles: Role[], role: Role): Role[] {
  const kept = roles.filter((each) => !withNeeds(each).includes(role));
  return ROLES.filter((each) => kept.includes(each) || each === EXCLUDES[role]?.[0]);
}

/** Whether every word of the search is somewhere in these texts, whatever its case or width. */
export function matches(search: string, texts: string[]): boolean {
  const plain = (text: string) => text.normalize("NFKC").toLowerCase().replaceAll("_", " ");
  const all = plain(texts.join(" "));
  return plain(search)
    .split(/\s+/)
    .every((word) => all.includes(word));
}
