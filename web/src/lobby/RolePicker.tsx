import { Emblem } from "../art/Emblem";
import type { Role } from "../generated/api";
import { BASE_ROLES, PLAIN_ROLES, ROLES, SIDE_OF } from "../generated/constants";
import { useTranslator } from "../i18n";
import { Button } from "../ui/Button";

export const BOXED_SPECIALS = BASE_ROLES.filter((role) => role !== PLAIN_ROLES[SIDE_OF[role]]);

interface RolePickerProps {
  offered: Role[];
  chosen: Role[];
  onToggle(role: Role): unknown;
}

/** The roles with this one added or taken out, in the deck's order. */
export function withToggled(roles: Role[], role: Role): Role[] {
  return ROLES.filter((other) => roles.includes(other) !== (other === role));
}

export function RolePicker({ offered, chosen, onToggle }: RolePickerProps) {
  const t = useTranslator();
  return (
    <div class="role-picker">
      {offered.map((role) => (
        <Button key={role} pressed={chosen.includes(role)} onClick={() => onToggle(role)}>
          <Emblem of={role} />
          {t(`role.${role}`)}
        </Button>
      ))}
    </div>
  );
}
