import { useState } from "preact/hooks";
import type { ImportReport, SheetUpload } from "../../generated/api";
import { useTranslator } from "../../i18n";
import { Refused } from "../../net/types";
import { dayOf } from "../../profile/OwnRooms";
import { type Confirmation, ConfirmSheet } from "../../room/ConfirmSheet";
import { Button, LinkButton } from "../../ui/Button";
import { FilePicker } from "../../ui/FilePicker";
import { useStateFor } from "../../ui/hooks";
import { RequestState, useRequest } from "../../ui/Request";
import { errorWords } from "../../ui/Toasts";
import { useClub } from "../session";
import { type Matches, NameMatches } from "./NameMatches";
import { Problems, ReportSummary } from "./Report";

const MAX_MEBIBYTES = 20;
// Trying the same file again would not help with these.
const BAD_FILE = ["unreadable_sheet", "sheet_too_large", "too_many_results", "too_many_players"];
const DATE_ORDERS = ["dmy", "mdy", "ymd"] as const;

type DateOrder = (typeof DATE_ORDERS)[number];

/** Pick a file, see what it would add, match its names to players, and only then import it. */
export function ImportPage() {
  const t = useTranslator();
  const { api, club, refresh } = useClub();
  const [file, setFile] = useState<File | null>(null);
  const [dateOrder, setDateOrder] = useStateFor<DateOrder | null>(file, null);
  const [matches, setMatches] = useStateFor<Matches>(file, new Map());
  const [done, setDone] = useStateFor<ImportReport | null>(file, null);
  const preview = useRequest(() => {
    return file && previewOf(file);
  }, [file, dateOrder]);

  async function previewOf(file: File) {
    const upload = { file: await inBase64(file), file_name: file.name, date_order: dateOrder };
    return { upload, report: await api.importSheet(upload, true) };
  }

  async function commit(upload: SheetUpload) {
    setDone(await api.importSheet({ ...upload, matches: Object.fromEntries(matches) }, false));
    scrollTo(0, 0);
    await refresh();
  }

  const { upload, report } = (!done && preview.value) || {};
  const isUnreadable = preview.error instanceof Refused && BAD_FILE.includes(preview.error.code);
  const asksOrder = dateOrder || report?.problems.some(({ code }) => code === "ambiguous_date");
  return (
    <>
      <h2>{t("club.import")}</h2>
      {done && (
        <section class="panel" role="status">
          <p>{t("club.import.done", { count: done.games })}</p>
          <Problems report={done} />
          <LinkButton look="primary" to={`/c/${club.id}/ladder`}>
            {t("club.import.see")}
          </LinkButton>
        </section>
      )}
      {!file && <p>{t("club.import.about")}</p>}
      <FilePicker label={(!done && file?.name) || t("club.import.pick")} onFile={setFile} />
      {isUnreadable ? (
        <p class="callout problem" role="alert">
          {errorWords(preview.error)(t)}
        </p>
      ) : (
        <RequestState request={preview}>{t("club.import.reading")}</RequestState>
      )}
      {upload && report && (
        <>
          <section class="panel">
            <h2>{t("club.import.preview")}</h2>
            <ReportSummary report={report} />
            {asksOrder && <DateOrderPicker chosen={dateOrder} onChange={setDateOrder} />}
            <Problems report={report} />
          </section>
          {report.games > 0 && (
            <>
              <NameMatches names={report.names} matches={matches} onChange={setMatches} />
              <Button look="primary" onClick={() => commit(upload)}>
                {t("club.import.do", { count: report.games })}
              </Button>
            </>
          )}
        </>
      )}
      <PastImports onUndone={() => setFile(null)} />
    </>
  );
}

async function inBase64(file: File): Promise<string> {
  if (file.size > MAX_MEBIBYTES * 2 ** 20) {
    throw new Refused("sheet_too_large", { limit: MAX_MEBIBYTES });
  }
  const reader = new FileReader();
  await new Promise((onload, onerror) => {
    Object.assign(reader, { onload, onerror }).readAsDataURL(file);
  });
  return String(reader.result).split(",")[1] ?? "";
}

interface DateOrderProps {
  chosen: DateOrder | null;
  onChange(order: DateOrder): void;
}

function DateOrderPicker({ chosen, onChange }: DateOrderProps) {
  const t = useTranslator();
  return (
    <fieldset class="who">
      <legend>{t("club.import.order")}</legend>
      <div class="chips">
        {DATE_ORDERS.map((order) => (
          <Button
            key={order}
            look="chip"
            pressed={order === chosen}
            onClick={() => onChange(order)}
          >
            {t(`club.import.order.${order}`)}
          </Button>
        ))}
      </div>
    </fieldset>
  );
}

function PastImports({ onUndone }: { onUndone(): void }) {
  const t = useTranslator();
  const { club, nameOf, send } = useClub();
  const [confirmation, setConfirmation] = useState<Confirmation | null>(null);
  if (club.imports.length === 0) {
    return null;
  }

  function askToUndo(batch: string, count: number) {
    const act = () => send({ type: "undo_import", batch }).then(onUndone);
    const about = t("club.import.undo.about", { count });
    setConfirmation({ title: t("club.import.undo"), about, act });
  }

  return (
    <section class="panel">
      <h2>{t("club.import.past")}</h2>
      <ul class="people">
        {club.imports.map(({ id, file_name, by, at, games }) => (
          <li key={id}>
            <span class="member">
              <bdi>{file_name}</bdi>
              <small>
                {[t("profile.room.games", { count: games }), dayOf(t, at), nameOf(by)].join(" · ")}
              </small>
            </span>
            <Button look="chip" onClick={() => askToUndo(id, games)}>
              {t("record.undo")}
            </Button>
          </li>
        ))}
      </ul>
      {confirmation && <ConfirmSheet of={confirmation} onClose={() => setConfirmation(null)} />}
    </section>
  );
}
