import { useLayoutEffect, useRef } from "preact/hooks";

// In pixels. From this width on, a screen is not a phone held upright.
const UPRIGHT_BELOW = 600;
// From this one on, the table has all the room that it needs.
const ALWAYS_ROUND_FROM = 900;
const KEYBOARD_HEIGHT = 200;
const SLACK = 1.5;

/**
 * The ref for the table's space, whose `data-shape` it keeps. The table is round wherever that
 * shows every name whole. Otherwise it is long, with a column of seats down each side.
 */
export function useTableShape() {
  const ref = useRef<HTMLDivElement>(null);
  const triedRoundFor = useRef("");

  function chooseShape() {
    const space = ref.current;
    if (!space) {
      return;
    }
    // Seats should not jump about, so a long table stays long until the room for it changes.
    const { fontSize } = getComputedStyle(space);
    const main = space.closest("main");
    // In steps, so that a keyboard counts as a change and the browser's address bar seldom does.
    const height = Math.floor(innerHeight / KEYBOARD_HEIGHT);
    const hasComposer = Boolean(main?.querySelector(".composer"));
    const room = [innerWidth, height, fontSize, main?.offsetTop, hasComposer].join();
    if (room !== triedRoundFor.current) {
      triedRoundFor.current = room;
      space.dataset.shape = "round";
    }
    if (space.dataset.shape === "round" && !fitsRound(space)) {
      space.dataset.shape = "long";
    }
  }

  useLayoutEffect(chooseShape);
  useLayoutEffect(() => {
    // In the next frame, because an observer may not resize what it observes.
    const observer = new ResizeObserver(() => requestAnimationFrame(chooseShape));
    for (const element of [ref.current, document.body]) {
      element && observer.observe(element);
    }
    addEventListener("resize", chooseShape);
    return () => {
      observer.disconnect();
      removeEventListener("resize", chooseShape);
    };
  }, []);
  return ref;
}

function fitsRound(space: HTMLElement): boolean {
  // A keyboard makes the window short, but only for as long as someone is typing.
  const isTyping = document.activeElement?.matches("input, textarea");
  const scrolls = document.documentElement.scrollHeight > innerHeight + SLACK;
  if (innerWidth >= ALWAYS_ROUND_FROM || isTyping) {
    return true;
  }
  if (scrolls && innerWidth < UPRIGHT_BELOW) {
    return false;
  }
  const names = [...space.querySelectorAll(".seat-name")];
  const labels = [...names, ...space.querySelectorAll(".track-title")];
  return !names.some(isCut) && !labels.some((label) => touchesAnother(label, space));
}

function isCut(name: Element): boolean {
  // The letters of some scripts reach a little beyond their line.
  return name.scrollWidth > name.clientWidth || name.scrollHeight > 1.25 * name.clientHeight;
}

function touchesAnother(label: Element, space: HTMLElement): boolean {
  const own = label.getBoundingClientRect();
  const parts = space.querySelectorAll(
    ".seat, .seals, .rejections, .track-title, .loyalty, .drawn",
  );
  return [...parts].some((part) => {
    const other = part.getBoundingClientRect();
    const across = Math.min(own.right, other.right) - Math.max(own.left, other.left);
    const down = Math.min(own.bottom, other.bottom) - Math.max(own.top, other.top);
    return !part.contains(label) && Math.min(across, down) > SLACK;
  });
}
