import { REFEREED_ROLES } from "../generated/add_ons";
import type { Role } from "../generated/api";
import { ROLE_OPTIONS } from "../generated/constants";
import { useTranslator } from "../i18n";
import { RolePicker } from "../lobby/RolePicker";
import { Switch } from "../ui/Switch";
import { ADDED_ROLES, ROLE_SWITCHES } from "./entries";
import { VariantPicker } from "./VariantPicker";

interface NarratorAddOnsProps {
  roles: Role[];
  variant: number;
  options: string[];
  onToggle(role: Role): void;
  onVariant(variant: number): void;
  onOptions(options: string[]): void;
}

/** The add-ons that can be played with the box, and the options that change their night. */
export function NarratorAddOns(props: NarratorAddOnsProps) {
  const t = useTranslator();
  const { roles, variant, options, onToggle, onVariant, onOptions } = props;
  const offered = ADDED_ROLES.filter((role) => !REFEREED_ROLES.includes(role));
  const refereed = t.list(REFEREED_ROLES.map((role) => t(`role.${role}`)));
  return (
    <>
      <RolePicker offered={offered} chosen={roles} onToggle={onToggle} />
      {roles.includes("evil_lancelot") && <VariantPicker variant={variant} onChange={onVariant} />}
      {ROLE_SWITCHES.filter((option) => roles.includes(ROLE_OPTIONS[option])).map((option) => (
        <Switch
          key={option}
          label={t(`option.${option}`)}
          hint={t(`option.${option}.hint`)}
          on={options.includes(option)}
          onChange={(on) => {
            onOptions(on ? [...options, option] : options.filter((each) => each !== option));
          }}
        />
      ))}
      <p class="hint">{t("narrator.refereed", { roles: refereed })}</p>
    </>
  );
}
