// Language models among a room's bots, which the server names `model=NAME` and `hybrid=NAME`.
import { Icon } from "../art/Icon";
import { type Translator, useTranslator } from "../i18n";
import { isRunning, useSession } from "./session";

export function modelOf(bot: string | null): string | undefined {
  return bot?.match(/^(?:model|hybrid)=(.+)/)?.[1];
}

/** What kind of bot this is, in words. */
export function botKind(t: Translator, bot: string): string {
  const model = modelOf(bot);
  if (model === undefined) {
    const key = `bot.${bot}`;
    return t.has(key) ? t(key) : bot;
  }
  return t(bot.startsWith("hybrid") ? "bot.kind.hybrid" : "bot.kind.model", { model });
}

/** Tells everyone where their words go, for as long as a model sits at the table. */
export function ModelNotice() {
  const t = useTranslator();
  const { room } = useSession();
  const players = (isRunning(room) && room.match?.seats) || room.members;
  const models = [...new Set(players.flatMap(({ bot }) => modelOf(bot) ?? []))];
  if (models.length === 0) {
    return null;
  }
  return (
    <p class="hint model-notice">
      <Icon name="bot" />
      {t("bot.told", { models: t.list(models) })}
    </p>
  );
}
