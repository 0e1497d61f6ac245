import { useTranslator } from "../i18n";
import { useGame } from "../room/session";
import { LineContent } from "./LineContent";
import { lineText } from "./lines";

/** What the bots say, once the game is over, about what they believed. */
export function Afterwords() {
  const t = useTranslator();
  const { room, match } = useGame();
  const lines = room.chat.filter((line) => line.afterword && line.game === match.number);
  return (
    <section class="panel afterwords" aria-live="polite" hidden={lines.length === 0}>
      <h2>{t("chat.afterwords")}</h2>
      {lines.map((line) => (
        <p key={line.id} class="line">
          <LineContent name={line.name} text={(t) => lineText(t, line, room)} isTyped={false} />
        </p>
      ))}
    </section>
  );
}
