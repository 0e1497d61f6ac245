import { useId, useState } from "preact/hooks";
import { useObservable } from "../device/observable";
import type { NewReport } from "../generated/api";
import { MAX_CHAT } from "../generated/constants";
import { useTranslator } from "../i18n";
import { isAlias } from "../room/aliases";
import { useSession } from "../room/session";
import { Button } from "../ui/Button";
import { useScrollIntoView } from "../ui/hooks";
import { Select } from "../ui/Select";
import { toast } from "../ui/Toasts";
import { block, report } from "./api";
import { blockedMembers } from "./part";

type Complaint = NewReport["complaint"];

const COMPLAINTS: Complaint[] = ["abuse", "spam", "cheating", "spoiling", "name"];

interface Person {
  id: number;
  name: string;
}

/** Everyone who is here, and also anyone who typed something and then left. */
export function WhomToReport({ onDone }: { onDone(): void }) {
  const t = useTranslator();
  const { room, localMembers } = useSession();
  const [chosen, setChosen] = useState<Person | null>(null);
  if (chosen) {
    return (
      <>
        <h3>
          <bdi>{chosen.name}</bdi>
        </h3>
        <ReportOrBlock person={chosen} onDone={onDone} />
      </>
    );
  }
  const names = new Map<number, string>();
  for (const { member, name, text } of [...room.chat, ...room.gallery]) {
    if (member && text) {
      names.set(member, name);
    }
  }
  for (const { id, name } of room.members.filter(({ bot, screen }) => !bot && !screen)) {
    names.set(id, name);
  }
  const others = [...names].filter(([id]) => !localMembers.some(({ room }) => room.you === id));
  if (others.length === 0) {
    return <p class="hint">{t("hall.report.nobody")}</p>;
  }
  return (
    <div class="rows">
      {others.map(([id, name]) => (
        <Button key={id} look="row" onClick={() => setChosen({ id, name })}>
          <bdi>{name}</bdi>
        </Button>
      ))}
    </div>
  );
}

export function ReportOrBlock({ person, onDone }: { person: Person; onDone(): void }) {
  const t = useTranslator();
  const { room, active, localMembers } = useSession();
  const blocked = useObservable(blockedMembers);
  const [isReporting, setIsReporting] = useState(false);
  if (localMembers.some(({ room }) => room.you === person.id)) {
    return null;
  }
  if (isReporting) {
    return <ReportForm person={person} onDone={onDone} />;
  }

  async function blockThem() {
    await block(active.connection, person.id);
    blockedMembers.set([...blockedMembers.value, person.id]);
  }

  const isBlocked = blocked.includes(person.id);
  const mustWait = isAlias(room, person.id);
  return (
    <div class="rows">
      <Button look="row" icon="shield" onClick={() => setIsReporting(true)}>
        {t("hall.report")}
      </Button>
      <Button
        look="row"
        icon="cross"
        irreversible
        disabled={isBlocked || mustWait}
        onClick={blockThem}
      >
        <span class="way">
          {t(isBlocked ? "hall.block.done" : "hall.block")}
          <small>
            {t(mustWait ? "hall.block.later" : isBlocked ? "hall.block.undo" : "hall.block.hint")}
          </small>
        </span>
      </Button>
    </div>
  );
}

function ReportForm({ person, onDone }: { person: Person; onDone(): void }) {
  const t = useTranslator();
  const id = useId();
  const { active } = useSession();
  const [complaint, setComplaint] = useState<Complaint>("abuse");
  const [note, setNote] = useState("");
  async function send() {
    await report(active.connection, { member: person.id, complaint, note });
    toast((t) => t("hall.report.sent"));
    onDone();
  }

  return (
    <div class="hall-listing" ref={useScrollIntoView<HTMLDivElement>(true)}>
      <Select<Complaint>
        label={t("hall.complaint")}
        value={complaint}
        choices={COMPLAINTS}
        name={(each) => t(`hall.complaint.${each}`)}
        onChange={setComplaint}
      />
      <div class="hall-field">
        <label for={id}>{t("hall.report.note")}</label>
        <textarea
          id={id}
          rows={3}
          maxLength={MAX_CHAT}
          value={note}
          onInput={(event) => setNote(event.currentTarget.value)}
        />
      </div>
      <p class="hint">{t("hall.report.about")}</p>
      <Button look="primary" irreversible onClick={send}>
        {t("hall.report.send")}
      </Button>
    </div>
  );
}
