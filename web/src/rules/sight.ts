import type { Role } from "../generated/api";
import { SIGHTS } from "../generated/constants";

/** The roles that the night shows to this one, in a Lancelot variant. */
export function sightOf(role: Role, variant: number) {
  return SIGHTS[variant]?.[role] ?? SIGHTS[1]?.[role] ?? { evil: [], merlin: [], known: [] };
}
