import { useState } from "preact/hooks";
import { Icon } from "../art/Icon";
import { RecordDownloads } from "../history/GroupRecord";
import { useTranslator } from "../i18n";
import { deleteRoom, getDoor, restoreRoom } from "../net/api";
import { Button } from "../ui/Button";
import { RequestState, useRequest } from "../ui/Request";
import { type Confirmation, ConfirmSheet } from "./ConfirmSheet";

interface DamagedProps {
  code: string;
  /** This device's tokens for the room. It may have none, and be known by its profile alone. */
  tokens: string[];
  /** Called when it is worth trying the room again. A device with a token does so by itself. */
  onRetry?(): void;
}

/** What can still be done with a room whose stored data is damaged. */
export function Damaged({ code, tokens, onRetry }: DamagedProps) {
  const t = useTranslator();
  const [asking, setAsking] = useState<Confirmation | null>(null);
  const request = useRequest(() => {
    const ask = async (token?: string) => ({ token, ...(await getDoor(code, token)) });
    return Promise.all(tokens.length > 0 ? tokens.map(ask) : [ask()]);
  }, [code, tokens.join()]);
  const doors = request.value ?? [];
  const member = doors.find((door) => door.you !== null)?.token;
  const repairer = doors.find((door) => door.may_restore);
  const admin = doors.find((door) => door.may_delete)?.token;

  const repair = {
    title: t("damaged.repair"),
    about: t("damaged.repair.about"),
    act: () => restoreRoom(code, repairer?.token).then(onRetry),
  };
  const deletion = {
    title: t("menu.delete"),
    about: t("menu.delete.about"),
    act: () => deleteRoom(code, admin ?? ""),
  };
  return (
    <>
      <p class="callout problem" role="alert">
        <Icon name="warning" />
        {t("error.room_damaged")}
      </p>
      <RequestState request={request} />
      {member && (
        <section class="panel">
          <p>{t("damaged.record")}</p>
          <div class="chips">
            <RecordDownloads code={code} token={member} />
          </div>
        </section>
      )}
      {repairer && (
        <Button look="primary" icon="repeat" onClick={() => setAsking(repair)}>
          {repair.title}
        </Button>
      )}
      {request.value && !repairer && <p>{t("damaged.ask")}</p>}
      {onRetry && !repairer && <Button onClick={onRetry}>{t("request.retry")}</Button>}
      {admin && (
        <Button icon="warning" onClick={() => setAsking(deletion)}>
          {deletion.title}
        </Button>
      )}
      {asking && <ConfirmSheet of={asking} onClose={() => setAsking(null)} />}
    </>
  );
}
