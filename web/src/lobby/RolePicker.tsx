import { Emblem } from "../art/Emblem";
import { BASE_ROLES, PLAIN_ROLES, ROLES, SIDE_OF } from "../generated/constants";
import type { Role } from "../generated/game";
import { useTranslator } from "../i18n";
import { Button } from "../ui/Button";

export const BOXED_SPECIALS = BASE_ROLES.filter((role) => role !== PLAIN_ROLES[SIDE_OF[role]]);
export const ADDED_ROLES = ROLES.filter((role) => !BASE_ROLES.includes(role));

interface RolePickerProps {
  offered: Role[];
  chosen: Role[];
  onChange(roles: Role[]): unknown;
}

export function RolePicker({ offered, chosen, onChange }: RolePickerProps) {
  const t = useTranslator();
  function toggle(role: Role) {
    return onChange(ROLES.filter((other) => chosen.includes(other) !== (other === role)));
  }

  return (
    <div class="role-picker">
      {offered.map((role) => (
        <Button key={role} pressed={chosen.includes(role)} onClick={() => toggle(role)}>
          <Emblem of={role} />
          {t(`role.${role}`)}
        </Button>
      ))}
    </div>
  );
}
