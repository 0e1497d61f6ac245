import { useId, useRef, useState } from "preact/hooks";
import { useObservable } from "../device/observable";
import { go } from "../device/route";
import { useStored } from "../device/storage";
import { keepToken, lastName } from "../device/tokens";
import type { HallStanding, ListedTable } from "../generated/api";
import { LANGUAGES, MAX_NAME } from "../generated/constants";
import { useTranslator } from "../i18n";
import { isLanguage, LANGUAGE_NAMES, type Language } from "../i18n/languages";
import { sendCommand } from "../net/api";
import { Refused } from "../net/types";
import { PageLayout } from "../pages/PageLayout";
import { ensureProfile, loadProfile, profile } from "../profile/profile";
import { enterRoom, openRoom } from "../room/enter";
import { Button, LinkButton } from "../ui/Button";
import { useRequest } from "../ui/Request";
import { Select } from "../ui/Select";
import { getStanding, quickPlay, unblock } from "./api";
import { sanctionWords } from "./sanctions";
import { TableList } from "./TableList";
import { useTables } from "./useTables";

export function HallPage() {
  const t = useTranslator();
  const [chosen, choose] = useStored<Language | "all" | null>("hall.language", null);
  const language = isLanguage(chosen) ? chosen : t.language;
  const { hall, isLost } = useTables(chosen === "all" ? null : language);
  const standing = useRequest(async () => (await loadProfile()) && getStanding(), []);
  const { field, requireName } = useOwnName();

  async function playQuickly() {
    const { code, token } = await quickPlay(language, await requireName());
    keepToken(code, token);
    go(`/r/${code}`);
  }

  async function host() {
    const name = await requireName();
    const { code, token } = await openRoom({ name }, name);
    await sendCommand(code, token, { type: "list", language });
    await sendCommand(code, token, { type: "configure", roles: "recommended", shuffle: true });
    keepToken(code, token);
    go(`/r/${code}`);
  }

  async function enter({ code }: ListedTable, watching: boolean) {
    try {
      await enterRoom(code, { name: await requireName(), watching });
    } catch (error) {
      // The room's own door lets them choose another name.
      if (!(error instanceof Refused && ["name_taken", "name_playing"].includes(error.code))) {
        throw error;
      }
    }
    go(`/r/${code}`);
  }

  const own = standing.value ?? undefined;
  const waiting = chosen === "all" ? 0 : (hall?.waiting ?? 0);
  return (
    <PageLayout title={t("home.hall")}>
      {own?.sanction && (
        <p class="callout problem">
          {t(own.sanction.kind === "ban" ? "error.hall_banned" : "error.hall_muted")}{" "}
          {sanctionWords(t, own.sanction)}
        </p>
      )}
      <section class="panel">
        {field}
        <Select<Language | "all">
          label={t("hall.language")}
          value={chosen === "all" ? chosen : language}
          choices={[...LANGUAGES, "all"]}
          name={(each) => (each === "all" ? t("hall.language.all") : LANGUAGE_NAMES[each])}
          onChange={choose}
        />
        <Button look="primary" icon="play" onClick={playQuickly}>
          {t("hall.quick")}
        </Button>
        <p class="hint">
          {t("hall.quick.hint", { language: LANGUAGE_NAMES[language] })}{" "}
          {waiting > 0 && t("hall.waiting", { count: waiting })}
        </p>
        <div class="hall-actions">
          <Button icon="plus" onClick={host}>
            {t("hall.host")}
          </Button>
          <LinkButton to="/hall/ladder" icon="crown">
            {t("hall.ladder")}
          </LinkButton>
          {own?.is_operator && (
            <LinkButton to="/hall/reports" icon="shield">
              {t("hall.reports")}
            </LinkButton>
          )}
        </div>
      </section>
      {(isLost || !hall) && (
        <p role="status">{t(isLost ? "room.reconnecting" : "request.working")}</p>
      )}
      {hall && <TableList hall={hall} blocked={own?.blocked ?? []} onEnter={enter} />}
      {own && <Blocked standing={own} onChange={standing.reload} />}
    </PageLayout>
  );
}

/** A field for whoever has no name yet, and a function that gives their name and a profile. */
function useOwnName() {
  const t = useTranslator();
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const own = useObservable(profile);
  const [typed, setTyped] = useState(lastName.value);

  async function requireName(): Promise<string> {
    const name = own?.name || typed.trim();
    if (!name) {
      input.current?.focus();
      throw new Refused("name_empty");
    }
    await ensureProfile(name);
    return name;
  }

  const field = own !== undefined && !own?.name && (
    <div class="hall-field">
      <label for={id}>{t("join.name")}</label>
      <input
        ref={input}
        id={id}
        value={typed}
        maxLength={MAX_NAME}
        autocomplete="off"
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
    </div>
  );
  return { field, requireName };
}

function Blocked({ standing, onChange }: { standing: HallStanding; onChange(): void }) {
  const t = useTranslator();
  if (standing.blocked.length === 0) {
    return null;
  }
  return (
    <details class="panel">
      <summary>{t("hall.blocked")}</summary>
      <ul class="people">
        {standing.blocked.map(({ id, name }) => (
          <li key={id}>
            <bdi class="member">{name}</bdi>
            <Button look="chip" onClick={() => unblock(id).then(onChange)}>
              {t("hall.unblock")}
            </Button>
          </li>
        ))}
      </ul>
    </details>
  );
}
