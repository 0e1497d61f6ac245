import { BOT_TALK_LEVELS } from "../generated/constants";
import { useTranslator } from "../i18n";
import { isRunning, useSession } from "../room/session";
import { Select } from "../ui/Select";
import { reportError } from "../ui/Toasts";

/** How much bots say. The host sees it wherever there are any. */
export function BotTalkSetting() {
  const t = useTranslator();
  const { room, host } = useSession();
  const players = (isRunning(room) && room.match?.seats) || room.members;
  if (!host || !players.some(({ bot }) => bot)) {
    return null;
  }
  return (
    <Select
      label={t("chat.bots")}
      value={room.settings.bot_talk}
      choices={BOT_TALK_LEVELS}
      name={(level) => t(`chat.bots.${level}`)}
      onChange={(level) =>
        host.connection.send({ type: "configure", bot_talk: level }).catch(reportError)
      }
    />
  );
}
