import type { Standings } from "../generated/api";
import type { Translator } from "../i18n";

// In pixels.
const WIDTH = 1080;
const MARGIN = 90;
const HEAD = 400;
const ROW = 84;
const MOST_ROWS = 12;

export function summary(t: Translator, { good }: Standings): string {
  return t("history.summary", { count: good.of, good: good.wins, evil: good.of - good.wins });
}

/** The score as a picture for a chat app. It holds no room code. */
export function drawRecap(
  t: Translator,
  standings: Standings,
  title: string,
): Promise<Blob | null> {
  const players = standings.players.slice(0, MOST_ROWS);
  const canvas = document.createElement("canvas");
  canvas.width = WIDTH;
  canvas.height = HEAD + players.length * ROW + MARGIN / 2;
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  const page = getComputedStyle(document.documentElement);
  const token = (name: string) => page.getPropertyValue(`--${name}`);

  function box(colour: string, x: number, y: number, width: number, height: number) {
    pen.fillStyle = token(colour);
    pen.fillRect(x, y, width, height);
  }

  function write(
    text: string,
    x: number,
    y: number,
    align: CanvasTextAlign,
    colour: string,
    size = 44,
  ) {
    pen.font = `600 ${size}px ${token("serif")}`;
    pen.fillStyle = token(colour);
    pen.textAlign = align;
    pen.fillText(text, x, y, align === "center" ? WIDTH - 2 * MARGIN : WIDTH * 0.6);
  }

  box("brass", 0, 0, WIDTH, canvas.height);
  box("ink", 8, 8, WIDTH - 16, canvas.height - 16);
  write(t("app.name"), WIDTH / 2, 140, "center", "brass-bright", 96);
  write(`${title} · ${summary(t, standings)}`, WIDTH / 2, 225, "center", "parchment", 38);
  const inner = WIDTH - 2 * MARGIN;
  box("crimson", MARGIN, 270, inner, 26);
  box("azure", MARGIN, 270, (inner * standings.good.wins) / standings.good.of, 26);

  for (const [place, { name, games }] of players.entries()) {
    const y = HEAD + place * ROW;
    const colour = games.wins === players[0]?.games.wins ? "brass-bright" : "parchment";
    write(name, MARGIN, y, "left", colour);
    write(`${games.wins} / ${games.of}`, WIDTH - MARGIN, y, "right", colour);
  }
  return new Promise((resolve) => canvas.toBlob(resolve));
}
