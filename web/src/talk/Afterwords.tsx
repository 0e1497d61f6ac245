import { useTranslator } from "../i18n";
import { useGame } from "../room/session";
import { LineContent } from "./LineContent";
import { currentLines, lineText } from "./lines";

/** What the bots say, once the game is over, about what they believed. */
export function Afterwords() {
  const t = useTranslator();
  const { room } = useGame();
  const lines = currentLines(room).filter((line) => line.afterword);
  return (
    <section class="panel afterwords" aria-live="polite" hidden={lines.length === 0}>
      <h2>{t("chat.afterwords")}</h2>
      {lines.map((line) => (
        <p key={line.id} class="chat-line">
          <LineContent name={line.name} text={(t) => lineText(t, line, room)} isTyped={false} />
        </p>
      ))}
    </section>
  );
}
