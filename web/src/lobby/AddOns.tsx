import { Emblem } from "../art/Emblem";
import { Icon } from "../art/Icon";
import type { Piece } from "../game/pieces";
import type { Options, Role } from "../generated/api";
import {
  DEFAULT_OPTIONS,
  HOUSE_RULES,
  LANCELOT_VARIANTS,
  PIECE_OPTIONS,
  PRESETS,
  ROLE_OPTIONS,
} from "../generated/constants";
import { type Translator, useTranslator } from "../i18n";
import type { SettingsChange } from "../net/types";
import { useSession } from "../room/session";
import { Bilingual } from "../ui/Bilingual";
import { Button } from "../ui/Button";
import { Switch } from "../ui/Switch";
import { DeckRoles } from "./DeckRoles";
import { ADDED_ROLES } from "./RolePicker";

export const ROLE_SWITCHES = Object.keys(ROLE_OPTIONS) as (keyof typeof ROLE_OPTIONS)[];
export const SWITCHES = [...PIECE_OPTIONS, ...HOUSE_RULES, ...ROLE_SWITCHES];

type PresetName = keyof typeof PRESETS;
type Variant = (typeof LANCELOT_VARIANTS)[number];

const PRESET_EMBLEMS: Record<PresetName, Role | Piece> = {
  sword: "excalibur",
  intrigue: "king_returns",
  lovers: "isolde",
  two_knights: "good_lancelot",
  masks: "trickster",
};

interface AddOnsProps {
  configure(change: SettingsChange): unknown;
}

/** All that is beyond the base box, folded away. */
export function AddOns({ configure }: AddOnsProps) {
  const t = useTranslator();
  const { deck, settings } = useSession().room;
  const { options } = settings;
  const change = (some: Partial<Options>) => configure({ options: { ...options, ...some } });
  const switchFor = (option: (typeof SWITCHES)[number]) => (
    <Switch
      key={option}
      label={t(`option.${option}`)}
      hint={t(`option.${option}.hint`)}
      on={options[option]}
      onChange={(on) => change({ [option]: on })}
    />
  );

  function clear() {
    const boxed = deck.roles.filter((role) => !ADDED_ROLES.includes(role));
    return configure({
      roles: settings.roles === "recommended" ? settings.roles : boxed,
      options: { ...DEFAULT_OPTIONS, lady: options.lady, targeting: options.targeting },
    });
  }

  return (
    <details class="add-ons">
      <summary>{t("add_ons.title")}</summary>
      <h3>{t("add_ons.presets")}</h3>
      <div class="rows">
        {(Object.keys(PRESETS) as PresetName[]).map((name) => (
          <Preset key={name} name={name} configure={configure} />
        ))}
        <Button look="row" icon="cross" onClick={clear}>
          {t("add_ons.none")}
        </Button>
      </div>
      <h3>{t("add_ons.roles")}</h3>
      <DeckRoles offered={ADDED_ROLES} />
      {(deck.roles.includes("good_lancelot") || options.lancelot !== DEFAULT_OPTIONS.lancelot) && (
        <VariantPicker variant={options.lancelot} onChange={(lancelot) => change({ lancelot })} />
      )}
      {ROLE_SWITCHES.map(switchFor)}
      <h3>{t("add_ons.pieces")}</h3>
      {PIECE_OPTIONS.map(switchFor)}
      <h3>{t("add_ons.house_rules")}</h3>
      {HOUSE_RULES.map(switchFor)}
    </details>
  );
}

function Preset({ name, configure }: AddOnsProps & { name: PresetName }) {
  const t = useTranslator();
  const { deck, settings } = useSession().room;
  const { fewest, roles, options } = PRESETS[name];
  const sameRoles = [...roles].sort().join() === [...deck.roles].sort().join();
  const sameOptions = Object.entries(options).every(([option, value]) => {
    return settings.options[option as keyof Options] === value;
  });
  return (
    <Button
      look="row"
      pressed={sameRoles && sameOptions}
      onClick={() => configure({ roles, options: { ...options } })}
    >
      <Emblem of={PRESET_EMBLEMS[name]} />
      <span class="way">
        {t(`preset.${name}`)}
        <small>
          {t(`preset.${name}.hint`)} {t("add_ons.fewest", { count: fewest })}
        </small>
      </span>
    </Button>
  );
}

interface VariantProps {
  variant: number;
  onChange(variant: number): unknown;
}

export function VariantPicker({ variant, onChange }: VariantProps) {
  const t = useTranslator();
  return (
    <div class="variants">
      <h3>{t("option.lancelot")}</h3>
      <div class="chips">
        {LANCELOT_VARIANTS.map((each) => (
          <Button key={each} look="chip" pressed={each === variant} onClick={() => onChange(each)}>
            {t(`variant.${each}`)}
          </Button>
        ))}
      </div>
      <p class="hint">{t(`variant.${variant as Variant}.hint`)}</p>
    </div>
  );
}

/** What is switched on, for everyone to see without unfolding anything. */
export function AddOnsInPlay() {
  const t = useTranslator();
  const { deck, settings } = useSession().room;
  const on = SWITCHES.filter((option) => settings.options[option]);
  const hasLancelots = deck.cards.includes("good_lancelot");
  if (on.length === 0 && !hasLancelots) {
    return null;
  }
  const variant = (t: Translator) => {
    const rule = t(`variant.${settings.options.lancelot as Variant}`);
    return t("hint.named", { name: t("option.lancelot"), rule });
  };
  return (
    <ul class="cards small in-play" aria-label={t("add_ons.title")}>
      {on.map((option) => (
        <li key={option}>
          <OptionArt option={option} />
          <span>
            <Bilingual words={(t) => t(`option.${option}`)} />
          </span>
        </li>
      ))}
      {hasLancelots && (
        <li>
          <Emblem of={settings.options.lancelot === 3 ? "blank" : "switch"} />
          <span>
            <Bilingual words={variant} />
          </span>
        </li>
      )}
    </ul>
  );
}

function OptionArt({ option }: { option: (typeof SWITCHES)[number] }) {
  if (option === "excalibur" || option === "trapper") {
    return <Emblem of={option} />;
  }
  return option === "plot" ? <Emblem of="king_returns" /> : <Icon name="book" />;
}
