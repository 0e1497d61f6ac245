import { Emblem } from "../art/Emblem";
import { BASE_ROLES, PLAIN_ROLES, SIDE_OF } from "../generated/constants";
import type { Role } from "../generated/game";
import { useTranslator } from "../i18n";
import { Button } from "../ui/Button";

const SPECIAL_ROLES = BASE_ROLES.filter((role) => role !== PLAIN_ROLES[SIDE_OF[role]]);

interface RolePickerProps {
  chosen: Role[];
  onChange(roles: Role[]): unknown;
}

export function RolePicker({ chosen, onChange }: RolePickerProps) {
  const t = useTranslator();
  function toggle(role: Role) {
    return onChange(SPECIAL_ROLES.filter((other) => chosen.includes(other) !== (other === role)));
  }

  return (
    <div class="role-picker">
      {SPECIAL_ROLES.map((role) => (
        <Button key={role} pressed={chosen.includes(role)} onClick={() => toggle(role)}>
          <Emblem role={role} />
          {t(`role.${role}`)}
        </Button>
      ))}
    </div>
  );
}
