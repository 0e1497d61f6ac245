import {
  BASE_OPTIONS,
  BASE_ROLES,
  EVIL_COUNT,
  FAILS_NEEDED,
  MAX_REJECTIONS,
  QUESTS_TO_WIN,
  TEAM_SIZES,
} from "../generated/constants";
import { useTranslator } from "../i18n";
import { Lazy } from "../ui/Lazy";
import { ADD_ONS, hasAddOns, type Table } from "./addOns";
import { RoleGuide } from "./Guides";
import { isMerlin } from "./traits";

interface RulesProps {
  /** With a table, only its own roles and options are explained. */
  table?: Table;
}

// Every figure, and who sees whom, comes from the engine's own tables.
const FIGURES = { wins: QUESTS_TO_WIN, rejections: MAX_REJECTIONS };

export function Rules({ table }: RulesProps) {
  const t = useTranslator();
  const roles = BASE_ROLES.filter((role) => !table || table.deck.includes(role));
  const options = BASE_OPTIONS.filter((option) => !table || table.options[option]);
  const withMerlin = (table?.deck ?? roles).some(isMerlin);

  return (
    <div class="rules">
      <p class="lead">{t("rules.goal", FIGURES)}</p>
      <h2>{t("rules.round")}</h2>
      <ol>
        <li>{t("rules.propose")}</li>
        <li>{t("rules.vote", FIGURES)}</li>
        <li>{t("rules.quest")}</li>
      </ol>
      <Sizes players={table?.deck.length} extra={table?.options.trapper ? 1 : 0} />
      <h2>{t("rules.end")}</h2>
      <p>{t(withMerlin ? "rules.assassination" : "rules.no_assassination", FIGURES)}</p>
      {withMerlin && <p>{t("rules.dagger")}</p>}

      <h2>{t(table ? "rules.roles_in_play" : "rules.roles")}</h2>
      <ul class="role-guide">
        {roles.map((role) => (
          <RoleGuide key={role} role={role} among={table?.deck ?? roles} options={table?.options} />
        ))}
      </ul>
      {options.map((option) => (
        <section key={option}>
          <h2>{t(`option.${option}`)}</h2>
          <p>{t(`rules.${option}`)}</p>
        </section>
      ))}
      {(!table || hasAddOns(table)) && (
        <Lazy part={ADD_ONS}>{({ AddOnRules }) => <AddOnRules table={table} />}</Lazy>
      )}
      {(["good", "evil"] as const).map((side) => (
        <section key={side}>
          <h2>{t(`advice.${side}`)}</h2>
          <ul>
            {([1, 2, 3] as const).map((nth) => (
              <li key={nth}>{t(`advice.${side}.${nth}`)}</li>
            ))}
          </ul>
        </section>
      ))}
      <h2>{t("rules.screen")}</h2>
      <p>{t("rules.screen.about")}</p>
    </div>
  );
}

/** `extra` is how many the Trapper adds to each team. */
function Sizes({ players, extra }: { players: number | undefined; extra: number }) {
  const t = useTranslator();
  const counts = players ? [players] : Object.keys(TEAM_SIZES).map(Number);
  return (
    <>
      <table class="sizes">
        <thead>
          <tr>
            <th scope="col">{t("rules.players")}</th>
            <th scope="col">{t("side.good")}</th>
            <th scope="col">{t("side.evil")}</th>
            <th scope="col">{t("rules.team_sizes")}</th>
          </tr>
        </thead>
        <tbody>
          {counts.map((count) => (
            <tr key={count}>
              <th scope="row">{count}</th>
              <td>{count - (EVIL_COUNT[count] ?? 0)}</td>
              <td>{EVIL_COUNT[count]}</td>
              <td>{teamSizes(count, extra)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {counts.some((count) => FAILS_NEEDED[count]?.includes(2)) && (
        <p class="hint">* {t("table.two_fails")}</p>
      )}
    </>
  );
}

function teamSizes(players: number, extra: number): string {
  const starred = (size: number, quest: number) => {
    return FAILS_NEEDED[players]?.[quest] === 2 ? `${size + extra}*` : size + extra;
  };
  return TEAM_SIZES[players]?.map(starred).join(" · ") ?? "";
}
