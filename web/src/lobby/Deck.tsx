import { useState } from "preact/hooks";
import { Emblem } from "../art/Emblem";
import { clubsPart } from "../clubs/part";
import type { Role } from "../generated/api";
import { BASE_OPTIONS, DEFAULT_ROLES, ROLES } from "../generated/constants";
import { useTranslator } from "../i18n";
import type { SettingsChange } from "../net/types";
import { useSession } from "../room/session";
import { ADD_ONS, hasAddOns, optionsOn, WithAddOns } from "../rules/addOns";
import { Bilingual } from "../ui/Bilingual";
import { Button } from "../ui/Button";
import { Lazy } from "../ui/Lazy";
import { Sheet } from "../ui/Sheet";
import { Switch } from "../ui/Switch";
import { BotBalance } from "./BotBalance";
import { DeckRoles } from "./DeckRoles";
import { BOXED_SPECIALS } from "./RolePicker";
import { TimerSettings } from "./TimerSettings";

export function Deck() {
  const t = useTranslator();
  const { room, host } = useSession();
  const { settings, deck } = room;
  const configure = (change: SettingsChange) => {
    return host?.connection.send({ type: "configure", ...change });
  };
  const recommended = settings.roles === "recommended";
  const basic = !recommended && deck.roles.join() === DEFAULT_ROLES.join();
  const table = { deck: deck.roles, options: settings.options };

  return (
    <section class="panel lobby-deck">
      <h2>
        <Bilingual words={(t) => t("deck.title")} />
      </h2>
      {host && (
        <>
          <div class="chips">
            <Button look="chip" pressed={basic} onClick={() => configure({ roles: DEFAULT_ROLES })}>
              {t("deck.basic")}
            </Button>
            <Button
              look="chip"
              pressed={recommended}
              onClick={() => configure({ roles: "recommended" })}
            >
              {t("deck.recommended")}
            </Button>
          </div>
          <DeckRoles offered={BOXED_SPECIALS} />
        </>
      )}
      <Cards cards={deck.cards} small={host !== undefined} />
      {hasAddOns(table) && (
        <Lazy part={ADD_ONS} quiet>
          {({ AddOnsInPlay }) => <AddOnsInPlay />}
        </Lazy>
      )}
      {BASE_OPTIONS.filter((option) => host || settings.options[option]).map((option) => (
        <Switch
          key={option}
          label={t(`option.${option}`)}
          hint={t(`option.${option}.hint`)}
          on={settings.options[option]}
          disabled={!host}
          onChange={(on) => configure({ options: { ...settings.options, [option]: on } })}
        />
      ))}
      {host && <ShelfButton />}
      <WithAddOns of={table}>
        <Advice />
      </WithAddOns>
      {(host || settings.coach) && (
        <Switch
          label={t("coach.title")}
          hint={t("coach.hint")}
          on={settings.coach}
          disabled={!host}
          onChange={(coach) => configure({ coach })}
        />
      )}
      {host && (
        <details>
          <summary>{t("deck.more")}</summary>
          <Switch
            label={t("deck.guided")}
            hint={t("deck.guided.hint")}
            on={settings.guided}
            onChange={(guided) => configure({ guided })}
          />
          <TimerSettings />
        </details>
      )}
    </section>
  );
}

function ShelfButton() {
  const t = useTranslator();
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <Button look="row" icon="plus" onClick={() => setOpen(true)}>
        <span class="way">
          {t("add_ons.title")}
          <small>{t("add_ons.about")}</small>
        </span>
      </Button>
      {open && (
        <Sheet title={t("add_ons.title")} onClose={close}>
          <Lazy part={ADD_ONS}>{({ Shelf }) => <Shelf onDone={close} />}</Lazy>
        </Sheet>
      )}
    </>
  );
}

function Cards({ cards, small }: { cards: Role[]; small: boolean }) {
  const t = useTranslator();
  const copies = (role: Role) => cards.filter((card) => card === role).length;
  return (
    <ul class={small ? "cards small" : "cards"} aria-label={t("deck.cards")}>
      {ROLES.filter(copies).map((role) => (
        <li key={role}>
          <Emblem of={role} />
          <span>
            <Bilingual
              words={(t) => t(`role.${role}.short`) + (copies(role) > 1 ? ` ×${copies(role)}` : "")}
            />
          </span>
        </li>
      ))}
    </ul>
  );
}

function Advice() {
  const t = useTranslator();
  const { deck, settings, club } = useSession().room;
  const { problem, tilt, remarks, games, good_wins } = deck;
  const figures = { count: games, players: deck.cards.length, percent: good_wins ?? "" };
  const hasOptions = optionsOn(settings.options).length > 0;
  // The problem is told beside the Start button.
  if (problem) {
    return null;
  }
  return (
    <ul class="advice" aria-live="polite">
      {club && (
        <Lazy part={clubsPart} quiet>
          {({ ClubAdvice }) => <ClubAdvice />}
        </Lazy>
      )}
      {games > 0 && (
        <li>
          {t(good_wins === null ? "deck.too_few_games" : "deck.results", figures)}{" "}
          {hasOptions && good_wins !== null && t("deck.results.without_options")}
        </li>
      )}
      <li>
        <BotBalance />
      </li>
      {tilt && <li>{t(`deck.tilt.${tilt}`)}</li>}
      {remarks.map((remark) => (
        <li key={remark}>{t(`remark.${remark}`)}</li>
      ))}
    </ul>
  );
}
