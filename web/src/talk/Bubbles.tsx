import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Line } from "../generated/api";
import { useTranslator } from "../i18n";
import { useGame } from "../room/session";
import { WholeNames } from "../ui/WholeNames";
import { lineText, talkOf } from "./lines";
import { type Box, boxAround, middleOf, placeBeside } from "./placement";
import { useNewLines } from "./useNewLines";

const SHOWN_FOR_MS = 7000;
const MOST_AT_ONCE = 3;
// In letters. The whole of a longer line is beside the table.
const LONGEST = 60;
// In em. A narrower bubble is taller, and may fit where a wide one does not.
const WIDTHS = [16, 11, 8.5];
const KEPT_CLEAR = ".seat, .badge, .seals, .rejections, .track-title, .loyalty, .drawn";

/** The latest lines, each beside its speaker's seat if there is room for it there. */
export function Bubbles() {
  const t = useTranslator();
  const { room } = useGame();
  const [recent, setRecent] = useState<Line[]>([]);
  const layer = useRef<HTMLDivElement>(null);

  useNewLines((line) => {
    if (talkOf(line, room)) {
      const others = (lines: Line[]) => lines.filter(({ name }) => name !== line.name);
      setRecent((lines) => [line, ...others(lines)].slice(0, MOST_AT_ONCE));
      setTimeout(() => setRecent((lines) => lines.filter((each) => each !== line)), SHOWN_FOR_MS);
    }
  });

  // After every render, because the table changes its size and shape.
  useLayoutEffect(() => {
    const element = layer.current as HTMLElement;
    const observer = new ResizeObserver(() => arrange(element));
    observer.observe(element);
    return () => observer.disconnect();
  });

  // A line that a moderator has removed is no longer in the chat.
  const shown = recent.filter(({ id }) => room.chat.some((line) => line.id === id));
  return (
    <div ref={layer} class="bubbles" aria-hidden="true">
      {shown.map((line) => (
        <p key={line.id} class="bubble" data-speaker={talkOf(line, room)?.seat}>
          <WholeNames text={shortened(lineText(t, line, room).main)} />
        </p>
      ))}
    </div>
  );
}

function shortened(text: string): string {
  const letters = [...text];
  return letters.length > LONGEST ? `${letters.slice(0, LONGEST).join("")}…` : text;
}

/** The newest bubble has the first choice of places. One with no place stays hidden. */
function arrange(layer: HTMLElement): void {
  const table = layer.parentElement as HTMLElement;
  const boxesOf = (selector: string) => {
    return [...table.querySelectorAll(selector)].map((part) => part.getBoundingClientRect());
  };
  const taken: Box[] = boxesOf(KEPT_CLEAR);
  const within = layer.getBoundingClientRect();

  for (const bubble of layer.querySelectorAll<HTMLElement>(".bubble")) {
    const selector = `[data-seat="${bubble.dataset.speaker}"]`;
    const seat = boxAround(boxesOf(`${selector}, ${selector} .badge`));
    delete bubble.dataset.side;
    for (const width of WIDTHS) {
      bubble.style.maxWidth = `${width}em`;
      const isWordCut = bubble.scrollWidth > bubble.clientWidth;
      const size = { width: bubble.offsetWidth, height: bubble.offsetHeight };
      const place = isWordCut ? undefined : placeBeside(seat, size, within, taken);
      if (place) {
        const [x, y] = middleOf(seat);
        bubble.dataset.side = place.side;
        bubble.style.translate = `${place.left - within.left}px ${place.top - within.top}px`;
        bubble.style.setProperty("--tail-x", `${x - place.left}px`);
        bubble.style.setProperty("--tail-y", `${y - place.top}px`);
        taken.push(place);
        break;
      }
    }
  }
}
