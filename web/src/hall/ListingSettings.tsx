import type { Listing } from "../generated/api";
import { LANGUAGES, PACE_SECONDS } from "../generated/constants";
import { useTranslator } from "../i18n";
import { LANGUAGE_NAMES } from "../i18n/languages";
import { useSession } from "../room/session";
import { Select } from "../ui/Select";
import { Switch } from "../ui/Switch";
import { reportError } from "../ui/Toasts";

const PACES = Object.keys(PACE_SECONDS) as Listing["pace"][];

/** In the lobby: whether the table is in the hall, and how. Only the host can change it. */
export function ListingSettings() {
  const t = useTranslator();
  const { room, host } = useSession();
  const { listing } = room;
  async function list(change: Partial<Pick<Listing, "language" | "pace">>) {
    const { language, pace } = listing ?? ({ language: t.language, pace: "normal" } as const);
    await host?.connection.send({ type: "list", language, pace, ...change });
  }

  return (
    <div class="hall-listing">
      <Switch
        label={t("hall.list")}
        hint={t(room.locked && listing ? "hall.list.locked" : "hall.list.hint")}
        on={listing !== null}
        disabled={!host}
        onChange={(on) => (on ? list({}) : host?.connection.send({ type: "unlist" }))}
      />
      {listing && host && (
        <>
          <Select
            label={t("hall.language")}
            value={listing.language}
            choices={LANGUAGES}
            name={(language) => LANGUAGE_NAMES[language]}
            onChange={(language) => list({ language }).catch(reportError)}
          />
          <Select
            label={t("hall.pace")}
            value={listing.pace}
            choices={PACES}
            name={(pace) => t(`hall.pace.${pace}`)}
            onChange={(pace) => list({ pace }).catch(reportError)}
          />
        </>
      )}
      {listing && <p class="hint">{t("hall.pace.about", PACE_SECONDS[listing.pace])}</p>}
    </div>
  );
}
