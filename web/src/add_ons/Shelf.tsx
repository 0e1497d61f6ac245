import { useState } from "preact/hooks";
import { Emblem } from "../art/Emblem";
import { Icon } from "../art/Icon";
import type { Piece } from "../game/pieces";
import { PRESETS } from "../generated/add_ons";
import type { Options, Role } from "../generated/api";
import { BASE_ROLES, DEFAULT_OPTIONS, ROLE_OPTIONS } from "../generated/constants";
import { type Translator, useTranslator } from "../i18n";
import { BotBalance } from "../lobby/BotBalance";
import { changeRoles } from "../lobby/DeckRoles";
import { DeckProblem } from "../lobby/Lobby";
import type { SettingsChange } from "../net/types";
import { useSession } from "../room/session";
import { optionsOn } from "../rules/addOns";
import { Button } from "../ui/Button";
import { Switch } from "../ui/Switch";
import {
  ENTRIES,
  type Entry,
  matches,
  ROLE_SWITCHES,
  withRoleAdded,
  withRoleRemoved,
} from "./entries";
import { VariantPicker } from "./VariantPicker";

type PresetName = keyof typeof PRESETS;

const PRESET_EMBLEMS: Record<PresetName, Role | Piece> = {
  sword: "excalibur",
  intrigue: "king_returns",
  lovers: "isolde",
  two_knights: "good_lancelot",
  masks: "trickster",
  sorcery: "good_sorcerer",
  rogues: "evil_rogue",
  messengers: "senior_messenger",
  delusions: "melron",
};
const SOURCES_IN_ORDER = ["big_box", "avalon_game", "proavalon", "fans", "house_rule"] as const;

/** All that is beyond the base box: ready-made games, and the rest by search or by its source. */
export function Shelf({ onDone }: { onDone(): void }) {
  const t = useTranslator();
  const [search, setSearch] = useState("");
  return (
    <div class="shelf">
      <input
        type="search"
        aria-label={t("add_ons.search")}
        placeholder={t("add_ons.search")}
        value={search}
        onInput={(event) => setSearch(event.currentTarget.value)}
      />
      {search.trim() ? <Found search={search} /> : <Browse />}
      <div class="shelf-summary">
        <DeckProblem />
        <BotBalance />
        <Button look="primary" onClick={onDone}>
          {t("pass.done")}
        </Button>
      </div>
    </div>
  );
}

function useDeck() {
  const { room, host } = useSession();
  const { settings, deck } = room;
  const configure = (change: SettingsChange) => {
    return host?.connection.send({ type: "configure", ...change });
  };
  return {
    settings,
    roles: deck.roles,
    configure,
    setOptions: (some: Partial<Options>) =>
      configure({ options: { ...settings.options, ...some } }),
    setRoles: (change: (roles: Role[]) => Role[]) => host && changeRoles(host.connection, change),
    isOn: (entry: Entry) => {
      return entry.option
        ? settings.options[entry.option]
        : entry.roles.some((role) => deck.roles.includes(role));
    },
  };
}

function Found({ search }: { search: string }) {
  const t = useTranslator();
  const found = ENTRIES.filter((entry) => matches(search, textsOf(t, entry)));
  // What is called that comes before what only mentions it.
  const named = found.filter((entry) => matches(search, [t(entry.name)]));
  if (found.length === 0) {
    return <p role="status">{t("add_ons.nothing_found")}</p>;
  }
  return (
    <div class="rows">
      {[...new Set([...named, ...found])].map((entry) => (
        <EntryRow key={entry.name} entry={entry} />
      ))}
    </div>
  );
}

/** The ids are there so that an English name finds it in any language. */
function textsOf(t: Translator, { name, hint, source, roles, option }: Entry): string[] {
  const switches = ROLE_SWITCHES.filter((each) => roles.includes(ROLE_OPTIONS[each]));
  return [
    ...[t(name), t(hint), t(`source.${source}`), option ?? ""],
    ...roles.flatMap((role) => [role, t(`role.${role}`)]),
    ...switches.map((each) => t(`option.${each}`)),
  ];
}

function Browse() {
  const t = useTranslator();
  const { settings, roles, configure, isOn } = useDeck();

  function clear() {
    const added = roles.filter((role) => !BASE_ROLES.includes(role));
    const { lady, targeting } = settings.options;
    return configure({
      roles:
        settings.roles === "recommended" ? "recommended" : added.reduce(withRoleRemoved, roles),
      options: { ...DEFAULT_OPTIONS, lady, targeting },
    });
  }

  return (
    <>
      <details open>
        <summary>{t("add_ons.presets")}</summary>
        <div class="rows">
          {(Object.keys(PRESETS) as PresetName[]).map((name) => (
            <Preset key={name} name={name} />
          ))}
        </div>
      </details>
      {SOURCES_IN_ORDER.map((source) => {
        const entries = ENTRIES.filter((entry) => entry.source === source);
        const on = entries.filter(isOn).map((entry) => t(entry.name));
        return (
          <details key={source}>
            <summary>
              {t(`source.${source}`)}
              {on.length > 0 && <small>{t.list(on)}</small>}
            </summary>
            <div class="rows">
              {entries.map((entry) => (
                <EntryRow key={entry.name} entry={entry} />
              ))}
            </div>
          </details>
        );
      })}
      <Button icon="cross" onClick={clear}>
        {t("add_ons.none")}
      </Button>
    </>
  );
}

function Preset({ name }: { name: PresetName }) {
  const t = useTranslator();
  const deck = useDeck();
  const { fewest, roles } = PRESETS[name];
  const options = { ...DEFAULT_OPTIONS, ...PRESETS[name].options };
  const sameRoles = [...roles].sort().join() === [...deck.roles].sort().join();
  const sameOptions = optionsOn(options).join() === optionsOn(deck.settings.options).join();
  return (
    <Button
      look="row"
      pressed={sameRoles && sameOptions}
      onClick={() => deck.configure({ roles, options })}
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

function EntryRow({ entry }: { entry: Entry }) {
  const t = useTranslator();
  const { settings, setOptions, setRoles, isOn } = useDeck();
  const { name, hint, source, emblem, roles, option } = entry;
  const on = isOn(entry);

  function toggle() {
    const role = roles[0] as Role;
    if (option) {
      return setOptions({ [option]: !on });
    }
    return setRoles((now) => (on ? withRoleRemoved : withRoleAdded)(now, role));
  }

  const { options } = settings;
  const switches = ROLE_SWITCHES.filter((each) => roles.includes(ROLE_OPTIONS[each]));
  const hasOtherVariant = options.lancelot !== DEFAULT_OPTIONS.lancelot;
  return (
    <>
      <Button look="row" pressed={on} onClick={toggle}>
        {emblem ? <Emblem of={emblem} /> : <Icon name="book" />}
        <span class="way">
          {t(name)}
          <small>{t(hint)}</small>
          <small class="source">{t(`source.${source}`)}</small>
        </span>
        <Icon name={on ? "check" : "plus"} />
      </Button>
      {roles.includes("good_lancelot") && (on || hasOtherVariant) && (
        <VariantPicker
          variant={options.lancelot}
          onChange={(lancelot) => setOptions({ lancelot })}
        />
      )}
      {switches
        .filter((each) => on || options[each])
        .map((each) => (
          <Switch
            key={each}
            label={t(`option.${each}`)}
            hint={t(`option.${each}.hint`)}
            on={options[each]}
            onChange={(value) => setOptions({ [each]: value })}
          />
        ))}
    </>
  );
}
