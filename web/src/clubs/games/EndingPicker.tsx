import { Icon } from "../../art/Icon";
import { reasonOf } from "../../game/story";
import type { GameResult, Role } from "../../generated/api";
import { SIDE_OF } from "../../generated/constants";
import { useTranslator } from "../../i18n";
import { Button } from "../../ui/Button";
import { Select } from "../../ui/Select";
import { Switch } from "../../ui/Switch";
import { DayField } from "../DayField";
import { useClub } from "../session";
import { mayBeMistaken, withSidesChanged } from "./lineup";
import type { PartProps } from "./ResultForm";

export type Ending = Pick<GameResult, "winner" | "reason">;

const ENDINGS = [
  { winner: "good", reason: "quests" },
  { winner: "evil", reason: "assassination" },
  { winner: "evil", reason: "quests" },
  { winner: "evil", reason: "rejections" },
  { winner: "good", reason: "rogue" },
  { winner: "evil", reason: "rogue" },
] as const;

// Those who can end a game on the other side. The Lancelots do so together.
const TURNCOATS: Role[][] = [["good_lancelot", "evil_lancelot"], ["untrustworthy_servant"]];

export function EndingPicker({ draft: { ending, slots }, onChange }: PartProps) {
  const t = useTranslator();
  const seatsOf = (roles: Role[]) => slots.filter(({ role }) => role && roles.includes(role));
  const endings = ENDINGS.filter(({ winner, reason }) => {
    return reason !== "rogue" || seatsOf([`${winner}_rogue`]).length > 0;
  });
  const turncoats = TURNCOATS.filter((roles) => seatsOf(roles).length > 0);
  return (
    <fieldset class="who endings">
      <legend>{t("club.enter.how")}</legend>
      {endings.map((each) => (
        <Button
          key={`${each.winner} ${each.reason}`}
          pressed={each.winner === ending?.winner && each.reason === ending.reason}
          onClick={() => onChange({ ending: each })}
        >
          <span class={`side-name ${each.winner}`}>
            <Icon name={each.winner} />
            {t(`side.${each.winner}`)}
          </span>
          <small>{t(reasonOf(each, null))}</small>
        </Button>
      ))}
      {turncoats.map((roles) => (
        <Switch
          key={roles.join()}
          label={t("ending.turned")}
          hint={t.list(roles.map((role) => t(`role.${role}`)))}
          on={seatsOf(roles).some(({ role, side }) => role && SIDE_OF[role] !== side)}
          onChange={(on) => onChange({ slots: withSidesChanged(slots, roles, on) })}
        />
      ))}
    </fieldset>
  );
}

/** What most entries leave alone: whom the dagger named, and the date. */
export function MoreOfEnding({ draft: { slots, ending, target, day }, onChange }: PartProps) {
  const t = useTranslator();
  const { club, nameOf } = useClub();
  const targets = slots.filter(mayBeMistaken).flatMap(({ player }) => player ?? []);
  return (
    <details>
      <summary>{t("club.enter.more")}</summary>
      <DayField
        label={t("club.enter.day")}
        day={day}
        latest={club.today}
        onChange={(day) => onChange({ day })}
      />
      {ending?.winner === "good" && (
        <Select
          label={t("ending.target")}
          value={targets.find((each) => each === target)}
          choices={[undefined, ...targets]}
          name={(each) => (each ? nameOf(each) : "–")}
          onChange={(target) => onChange({ target })}
        />
      )}
    </details>
  );
}
