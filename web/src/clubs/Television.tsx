import { useEffect, useLayoutEffect } from "preact/hooks";
import { useWakeLock } from "../device/alerts";
import type { ClubDoor, NightView } from "../generated/api";
import { useTranslator } from "../i18n";
import { LadderTable } from "../ladder";
import { LinkButton } from "../ui/Button";
import { useChange, useShrinkToFit, useTitle } from "../ui/hooks";
import { Qr } from "../ui/Qr";
import { RequestState, useRequest } from "../ui/Request";
import { TopBar } from "../ui/TopBar";
import type { ClubApi } from "./api";
import { useClubLink } from "./links";
import { isShutOut, usePolling } from "./session";
import { Names, TableCard } from "./tonight/TableCard";

const RUNGS_SHOWN = 10;

interface TelevisionProps {
  api: ClubApi;
  door: ClubDoor;
  onShutOut(): void;
}

/** The check-in code, tonight's tables and the ladder. It shows nothing of a game's secrets. */
export function Television({ api, door, onShutOut }: TelevisionProps) {
  const t = useTranslator();
  const night = useRequest(() => api.night(), [api]);
  const standings = useRequest(() => api.ladder("current"), [api]);
  const invitation = useRequest(async () => {
    return door.access === "member" ? (await api.club()).invitation : api.key;
  }, [api]);
  const link = useClubLink(api.id, "checkin", invitation.value);
  usePolling(night);
  useChange(night.value?.revision, () => {
    standings.reload();
    invitation.reload();
  });
  useEffect(() => {
    if (isShutOut(night.error)) {
      onShutOut();
    }
  }, [night.error]);
  useTitle(door.name);
  useWakeLock(true);
  useLayoutEffect(() => {
    document.documentElement.classList.add("shared-screen");
    return () => document.documentElement.classList.remove("shared-screen");
  }, []);

  const { season, ladder, names } = standings.value ?? {};
  const back = <LinkButton to={`/c/${api.id}`} look="quiet" icon="back" label={t("app.back")} />;
  return (
    <div class="page club-television">
      <TopBar
        start={
          <div class="television-title">
            {back}
            <h1>{door.name}</h1>
          </div>
        }
      />
      <main>
        <section class="television-check-in">
          {link && <Qr text={link} label={t("club.qr")} />}
          <h2>{t("club.scan")}</h2>
          <RequestState request={night} />
        </section>
        {night.value && <Tables night={night.value} />}
        {ladder && ladder.rungs.length > 0 && (
          <section class="panel ladder-panel">
            <h2>{season?.name ?? t("club.tab.ladder")}</h2>
            <LadderTable
              rungs={ladder.rungs.slice(0, RUNGS_SHOWN)}
              nameOf={(player) => names?.[player] ?? "?"}
            />
          </section>
        )}
      </main>
    </div>
  );
}

function Tables({ night }: { night: NightView }) {
  const t = useTranslator();
  const fitted = useShrinkToFit<HTMLDivElement>();
  const { tables, waiting } = night;
  return (
    <div ref={fitted} class="television-tables">
      {tables.map((table) => (
        <TableCard key={table.number} table={table} />
      ))}
      {(waiting.length > 0 || tables.length === 0) && (
        <section class="panel night-table waiting">
          <h2>{t("club.waiting", { count: waiting.length })}</h2>
          <Names players={waiting} />
        </section>
      )}
    </div>
  );
}
