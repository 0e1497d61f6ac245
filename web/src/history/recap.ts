import type { Score, Standings } from "../generated/api";
import type { Translator } from "../i18n";

// In pixels.
const WIDTH = 1080;
const MARGIN = 90;
const HEAD = 400;
const ROW = 84;
const MOST_ROWS = 12;

export function summary(t: Translator, { good }: { good: Score }): string {
  return t("history.summary", { count: good.of, good: good.wins, evil: good.of - good.wins });
}

/** The score as a picture for a chat app. It holds no room code. */
export function drawRecap(
  t: Translator,
  standings: Standings,
  title: string,
): Promise<Blob | null> {
  const players = standings.players.slice(0, MOST_ROWS);
  const rows = players.map(({ name, games }) => ({
    left: name,
    right: `${games.wins} / ${games.of}`,
    isBright: games.wins === players[0]?.games.wins,
  }));
  return drawPoster(t("app.name"), `${title} · ${summary(t, standings)}`, standings.good, rows);
}

export interface PosterRow {
  left: string;
  right: string;
  isBright?: boolean;
  isSmall?: boolean;
}

/** A heading and a line under it, a bar of good's wins against evil's, and the rows. */
export function drawPoster(
  heading: string,
  line: string,
  good: Score,
  rows: PosterRow[],
): Promise<Blob | null> {
  const canvas = document.createElement("canvas");
  canvas.width = WIDTH;
  canvas.height = HEAD + rows.length * ROW + MARGIN / 2;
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
    size: number,
  ) {
    pen.font = `600 ${size}px ${token("serif")}`;
    pen.fillStyle = token(colour);
    pen.textAlign = align;
    pen.fillText(text, x, y, align === "center" ? WIDTH - 2 * MARGIN : WIDTH * 0.6);
  }

  box("brass", 0, 0, WIDTH, canvas.height);
  box("ink", 8, 8, WIDTH - 16, canvas.height - 16);
  write(heading, WIDTH / 2, 140, "center", "brass-bright", 96);
  write(line, WIDTH / 2, 225, "center", "parchment", 38);
  const inner = WIDTH - 2 * MARGIN;
  box("crimson", MARGIN, 270, inner, 26);
  box("azure", MARGIN, 270, (inner * good.wins) / good.of, 26);

  for (const [place, { left, right, isBright, isSmall }] of rows.entries()) {
    const y = HEAD + place * ROW;
    const colour = isBright ? "brass-bright" : isSmall ? "brass" : "parchment";
    const size = isSmall ? 36 : 44;
    write(left, MARGIN, y, "left", colour, size);
    write(right, WIDTH - MARGIN, y, "right", colour, size);
  }
  return new Promise((resolve) => canvas.toBlob(resolve));
}
