import { useEffect, useState } from "preact/hooks";
import { go } from "../device/route";
import { MIN_PLAYERS } from "../generated/constants";
import { useTranslator } from "../i18n";
import { useSession } from "../room/session";
import { Button } from "../ui/Button";

const TICK = 500;

/** In place of the Start button, while quick play fills the table. */
export function QuickPlayWait() {
  const t = useTranslator();
  const { room, active } = useSession();
  const [, setTick] = useState(0);
  useEffect(() => {
    const ticking = setInterval(() => setTick(Date.now()), TICK);
    return () => clearInterval(ticking);
  }, []);
  const quick = room.listing?.quick;
  if (!quick) {
    return null;
  }

  const serverTime = Date.now() + active.connection.clockOffset;
  const secondsTo = (moment: number) => Math.max(0, Math.ceil((moment - serverTime) / 1000));
  const isShort = quick.starts_at === null;
  const botsIn = secondsTo(quick.bots_at);
  const leave = () => active.connection.send({ type: "leave" }).then(() => go("/hall"));
  return (
    <div class="hall-wait">
      <p role="status">
        {isShort
          ? t("hall.looking", { count: room.seating.length, needed: MIN_PLAYERS })
          : t("hall.enough")}
      </p>
      <p class="hint" role="timer">
        {quick.starts_at !== null && t("hall.starts_in", { count: secondsTo(quick.starts_at) })}
        {isShort && (botsIn > 0 ? t("hall.bots_in", { count: botsIn }) : t("hall.bots_offer"))}
      </p>
      <div class="hall-actions">
        <Button irreversible onClick={leave}>
          {t("app.cancel")}
        </Button>
        {isShort && room.seating.includes(room.you) && (
          <Button
            look="primary"
            icon="bot"
            irreversible
            disabled={botsIn > 0}
            onClick={() => active.connection.send({ type: "fill_with_bots" })}
          >
            {t("hall.fill")}
          </Button>
        )}
      </div>
    </div>
  );
}
