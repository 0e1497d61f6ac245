import { useState } from "preact/hooks";
import { useSecretInLink } from "../device/fragment";
import type { HallPlayer, Report, Sanction } from "../generated/api";
import { useTranslator } from "../i18n";
import { Refused } from "../net/types";
import { PageLayout } from "../pages/PageLayout";
import { ensureProfile } from "../profile/profile";
import { Button } from "../ui/Button";
import { RequestState, useRequest } from "../ui/Request";
import { Select } from "../ui/Select";
import { Sheet } from "../ui/Sheet";
import { becomeOperator, closeReport, getReports, pardon, sanction } from "./api";
import { sanctionWords, timeWords } from "./sanctions";

const DAYS = [1, 7, 30, null];

export function ReportsPage() {
  const t = useTranslator();
  const [link, forgetLink] = useSecretInLink("operator");

  // It waits for a tap, because chat apps open links to preview them, and this one works once.
  async function accept(secret: string) {
    await ensureProfile(null);
    await becomeOperator(secret);
    forgetLink();
  }

  return (
    <PageLayout title={t("hall.reports")} back="/hall">
      {link ? (
        <>
          <p>{t("hall.operator.about")}</p>
          <Button look="primary" onClick={() => accept(link)}>
            {t("hall.operator.accept")}
          </Button>
        </>
      ) : (
        <Reports />
      )}
    </PageLayout>
  );
}

function Reports() {
  const t = useTranslator();
  const [showsClosed, setShowsClosed] = useState(false);
  const [judged, setJudged] = useState<HallPlayer | null>(null);
  const request = useRequest(() => getReports(showsClosed), [showsClosed]);
  const { error, value, reload } = request;
  if (error instanceof Refused && ["no_profile", "operators_only"].includes(error.code)) {
    return <p class="callout">{t("hall.operator.needed")}</p>;
  }
  return (
    <>
      <div class="chips">
        <Button look="chip" pressed={!showsClosed} onClick={() => setShowsClosed(false)}>
          {t("hall.reports.open")}
          {value && ` (${value.open})`}
        </Button>
        <Button look="chip" pressed={showsClosed} onClick={() => setShowsClosed(true)}>
          {t("hall.reports.closed")}
        </Button>
        <Button look="quiet" icon="repeat" label={t("hall.reports.reload")} onClick={reload} />
      </div>
      <RequestState request={request} />
      {value?.reports.length === 0 && <p class="hint">{t("hall.reports.none")}</p>}
      {value?.reports.map((report) => (
        <ReportCard key={report.id} report={report} onJudge={setJudged} onChange={reload} />
      ))}
      {value && <Sanctions sanctions={value.sanctions} onChange={reload} />}
      {judged && (
        <SanctionSheet player={judged} onChange={reload} onClose={() => setJudged(null)} />
      )}
    </>
  );
}

interface ReportCardProps {
  report: Report;
  onJudge(player: HallPlayer): void;
  onChange(): void;
}

function ReportCard({ report, onJudge, onChange }: ReportCardProps) {
  const t = useTranslator();
  const { accused, name, lines } = report;
  const about = [
    timeWords(t, report.made_at),
    report.room,
    report.reporter && t("hall.reports.from", { name: report.reporter }),
    report.reporters > 1 && t("hall.reports.reporters", { count: report.reporters }),
    accused === null && t("hall.reports.guest"),
  ];
  return (
    <article class="panel hall-report">
      <h2>
        <bdi>{accused?.name && accused.name !== name ? `${accused.name} (${name})` : name}</bdi>
      </h2>
      <b>{t(`hall.complaint.${report.complaint}`)}</b>
      <p class="hint">{about.filter(Boolean).join(" · ")}</p>
      {report.note && <p class="callout">{report.note}</p>}
      {lines.length === 0 && <p class="hint">{t("hall.reports.no_lines")}</p>}
      <ol class="hall-lines">
        {lines.map((line, place) => (
          <li key={place} class={line.is_theirs ? "theirs" : ""}>
            <small>
              <bdi>{line.name}</bdi>
              {line.in_gallery && ` · ${t("lobby.watching")}`}
            </small>
            <bdi>{line.text}</bdi>
          </li>
        ))}
      </ol>
      <div class="hall-actions">
        {!report.is_closed && (
          <Button irreversible onClick={() => closeReport(report.id).then(onChange)}>
            {t("hall.reports.close")}
          </Button>
        )}
        {accused && (
          <Button
            icon="warning"
            onClick={() => onJudge({ ...accused, name: accused.name || name })}
          >
            {t("hall.sanction")}
          </Button>
        )}
      </div>
    </article>
  );
}

interface SanctionSheetProps {
  player: HallPlayer;
  onChange(): void;
  onClose(): void;
}

function SanctionSheet({ player, onChange, onClose }: SanctionSheetProps) {
  const t = useTranslator();
  const [days, setDays] = useState<number | null>(1);
  async function impose(kind: Sanction["kind"]) {
    await sanction(player.id, { kind, days });
    onChange();
    onClose();
  }

  return (
    <Sheet title={player.name} onClose={onClose}>
      <Select<number | null>
        label={t("hall.sanction.length")}
        value={days}
        choices={DAYS}
        name={(count) => (count === null ? t("hall.for_good") : t("hall.days", { count }))}
        onChange={setDays}
      />
      <div class="rows">
        {(["mute", "ban"] as const).map((kind) => (
          <Button key={kind} look="row" irreversible onClick={() => impose(kind)}>
            <span class="way">
              {t(`hall.${kind}`)}
              <small>{t(`hall.${kind}.hint`)}</small>
            </span>
          </Button>
        ))}
      </div>
    </Sheet>
  );
}

function Sanctions({ sanctions, onChange }: { sanctions: Sanction[]; onChange(): void }) {
  const t = useTranslator();
  if (sanctions.length === 0) {
    return null;
  }
  return (
    <section class="panel">
      <h2>{t("hall.sanctions")}</h2>
      <ul class="people">
        {sanctions.map((each) => (
          <li key={each.player.id}>
            <span class="member">
              <bdi>{each.player.name}</bdi>
              <small>
                {t(`hall.${each.kind}.done`)} · {sanctionWords(t, each)}
              </small>
            </span>
            <Button look="chip" irreversible onClick={() => pardon(each.player.id).then(onChange)}>
              {t("hall.pardon")}
            </Button>
          </li>
        ))}
      </ul>
    </section>
  );
}
