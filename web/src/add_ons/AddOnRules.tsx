import type { ComponentChildren } from "preact";
import { Emblem } from "../art/Emblem";
import { kindsOf } from "../game/cards";
import { PLOT_CARDS } from "../game/pieces";
import { CHECK_ROLES, SOURCES } from "../generated/add_ons";
import {
  FIRST_LOYALTY_ROUND,
  HOUSE_RULES,
  LANCELOT_VARIANTS,
  LARGE_TABLE,
  LOYALTY_COPIES,
  PIECE_OPTIONS,
  PLOT_AT_ONCE,
  PLOT_COPIES,
  PLOT_DRAWS,
  ROLES,
} from "../generated/constants";
import { type Translator, useTranslator } from "../i18n";
import type { PlotCard } from "../net/types";
import type { Table } from "../rules/addOns";
import { Guide, RoleGuide, Ruling } from "../rules/Guides";
import { ADDED_ROLES, ROLE_SWITCHES, SWITCHES } from "./entries";

/** With a table, the add-ons that it plays. With none, all of them, each folded away. */
export function AddOnRules({ table }: { table: Table | undefined }) {
  const t = useTranslator();
  const isOn = (option: (typeof SWITCHES)[number]) => !table || table.options[option];
  const roles = ADDED_ROLES.filter((role) => !table || table.deck.includes(role));
  const tools = PIECE_OPTIONS.filter((option) => option !== "plot").filter(isOn);
  const houseRules = HOUSE_RULES.filter(isOn);
  if (roles.length === 0 && !SWITCHES.some(isOn)) {
    return null;
  }

  const part = (title: string, content: ComponentChildren) => (
    <details open={table !== undefined}>
      <summary>{title}</summary>
      {content}
    </details>
  );
  return (
    <div class="add-on-rules">
      <h2>{t("add_ons.title")}</h2>
      <p>{t("rules.add_ons")}</p>
      {roles.length > 0 &&
        part(
          t("add_ons.roles"),
          <>
            <ul class="role-guide">
              {roles.map((role) => (
                <RoleGuide
                  key={role}
                  role={role}
                  among={table?.deck ?? ROLES}
                  options={table?.options}
                  source={t(`source.${SOURCES[role as keyof typeof SOURCES]}`)}
                />
              ))}
            </ul>
            {kindsOf(roles).map((kind) => (
              <div key={kind}>
                <h3>{t(`term.${kind}`)}</h3>
                <p>{t(`rules.card.${kind}`)}</p>
                <Ruling on={kind} />
              </div>
            ))}
            {ROLE_SWITCHES.filter(isOn).map((option) => (
              <div key={option}>
                <h3>{t(`option.${option}`)}</h3>
                <p>{t(`rules.${option}`)}</p>
              </div>
            ))}
            {roles.some((role) => CHECK_ROLES.includes(role)) && <p>{t("rules.checks")}</p>}
            {!table && <Ruling on="dagger" />}
          </>,
        )}
      {roles.includes("good_lancelot") && part(t("option.lancelot"), <Lancelots table={table} />)}
      {tools.length > 0 &&
        part(
          t("add_ons.pieces"),
          <ul class="role-guide">
            {tools.map((tool) => (
              <Guide key={tool} of={tool} title={t(`option.${tool}`)}>
                <p>{t(`rules.${tool}`)}</p>
                <p class="hint source">{t(`source.${SOURCES[tool]}`)}</p>
              </Guide>
            ))}
          </ul>,
        )}
      {isOn("plot") && part(t("option.plot"), <PlotCards players={table?.deck.length} />)}
      {houseRules.length > 0 &&
        part(
          t("add_ons.house_rules"),
          houseRules.map((rule) => (
            <div key={rule}>
              <h3>{t(`option.${rule}`)}</h3>
              <p>{t(`option.${rule}.hint`)}</p>
              <Ruling on={rule} />
            </div>
          )),
        )}
      <details>
        <summary>{t("rules.order")}</summary>
        <ol class="script">
          {([1, 2, 3, 4, 5] as const).map((nth) => (
            <li key={nth}>{t(`rules.order.${nth}`)}</li>
          ))}
        </ol>
        <Ruling on="order" />
      </details>
    </div>
  );
}

function Lancelots({ table }: { table: Table | undefined }) {
  const t = useTranslator();
  const variants = LANCELOT_VARIANTS.filter((each) => !table || table.options.lancelot === each);
  return (
    <>
      <p>{t("rules.lancelots")}</p>
      {variants.map((variant) => (
        <div key={variant} data-guide="variant">
          <h3>{t(`variant.${variant}`)}</h3>
          <p>{variantRule(t, variant)}</p>
        </div>
      ))}
      {variants.some((variant) => variant in FIRST_LOYALTY_ROUND) && (
        <>
          <ul class="cards small" aria-label={t("term.loyalty")}>
            {(["blank", "switch"] as const).map((card) => (
              <li key={card}>
                <Emblem of={card} />
                {t(`loyalty.${card}`)}
              </li>
            ))}
          </ul>
          <Ruling on="lancelots" />
        </>
      )}
    </>
  );
}

function variantRule(t: Translator, variant: (typeof LANCELOT_VARIANTS)[number]): string {
  const { blank = 0, switch: switches = 0 } = LOYALTY_COPIES[variant] ?? {};
  const first = FIRST_LOYALTY_ROUND[variant] ?? 0;
  return t(`rules.variant.${variant}`, { blanks: blank, switches, first });
}

function PlotCards({ players }: { players: number | undefined }) {
  const t = useTranslator();
  const counts = players ? [players] : Object.keys(PLOT_DRAWS).map(Number);
  const draws = [...new Set(counts.map((count) => PLOT_DRAWS[count] ?? 0))].map((drawn) => {
    const tables = counts.filter((count) => PLOT_DRAWS[count] === drawn);
    return t("rules.plot.draw", { players: tables.join("–"), count: drawn });
  });

  function copies(card: PlotCard): string | null {
    const [small, large] = PLOT_COPIES[card];
    if (!players && small !== large) {
      return t("rules.plot.copies_by_size", { small, large, players: LARGE_TABLE });
    }
    const count = players && players < LARGE_TABLE ? small : large;
    return count > 0 ? t("rules.plot.copies", { count }) : null;
  }

  return (
    <>
      <p>{t("rules.plot", { draws: t.list(draws) })}</p>
      <Ruling on="plot" />
      <ul class="role-guide">
        {PLOT_CARDS.filter(copies).map((card) => (
          <Guide key={card} of={card} title={t(`plot.${card}`)}>
            <p>{t(`guide.${card}`)}</p>
            <p class="hint">
              {t(`rules.plot.${timingOf(card)}`)} {copies(card)}
            </p>
          </Guide>
        ))}
      </ul>
    </>
  );
}

function timingOf(card: PlotCard) {
  if (card === "charge") {
    return "for_good";
  }
  return PLOT_AT_ONCE.includes(card) ? "at_once" : "kept";
}
