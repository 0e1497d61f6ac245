import { useState } from "preact/hooks";
import { shortNames } from "../game/names";
import type { TalkReason } from "../generated/api";
import { useTranslator } from "../i18n";
import { getReasons } from "../net/api";
import { useGame } from "../room/session";
import { Button } from "../ui/Button";
import { RequestState, useRequest } from "../ui/Request";
import { phraseOf } from "./useSpeech";
import { reasonWords } from "./wording";

// Every vote and proposal is a reason, so there are many of these. They are listed last.
const COMMON = ["proposed", "approved", "rejected"];

interface ReasonPickerProps {
  /** The seat that the reasons are about. With none, they are about the team and its members. */
  about: number | undefined;
  chosen: TalkReason | null;
  onChoose(reason: TalkReason | null): void;
}

/** The reasons that are true just now, as the server lists them, folded away until wanted. */
export function ReasonPicker({ about, chosen, onChoose }: ReasonPickerProps) {
  const t = useTranslator();
  const { game, names, active } = useGame();
  const { code, token } = active.connection;
  const [open, setOpen] = useState(false);
  const request = useRequest(() => (open ? getReasons(code, token, about) : null), [open, about]);
  const latestFirst = [...(request.value?.reasons ?? [])].reverse();
  const rank = ({ kind }: TalkReason) => {
    return kind === "hunch" || kind === "unknown" ? 1 : COMMON.includes(kind) ? 2 : 0;
  };
  const reasons = latestFirst.sort((one, other) => rank(one) - rank(other));

  const speaker = { ...phraseOf("explain"), seat: game.seat ?? -1 };
  const words = (reason: TalkReason) => {
    return reasonWords(reason, speaker, game.history, shortNames(names))(t);
  };
  function choose(reason: TalkReason | null) {
    onChoose(reason);
    setOpen(false);
  }

  return (
    <details class="reasons" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {chosen ? t("chat.reason.chosen", { reason: words(chosen) }) : t("chat.reason.add")}
      </summary>
      <RequestState request={request} />
      <div class="rows">
        {open && chosen && (
          <Button look="row" icon="cross" onClick={() => choose(null)}>
            {t("chat.reason.none")}
          </Button>
        )}
        {reasons.map((reason) => (
          <Button key={JSON.stringify(reason)} look="row" onClick={() => choose(reason)}>
            {words(reason)}
          </Button>
        ))}
      </div>
    </details>
  );
}
