// A tap that lands just after the screen has changed was meant for what was there before.
// So a control that has just appeared is "guarded" for a moment: pointers pass through it.
// Keys and screen readers are not affected.
import { useLayoutEffect, useRef } from "preact/hooks";

/** In milliseconds. Systems take two clicks this close together for a double click. */
export const GUARD_TIME = 500;

// How far, in pixels, the second of two taps may land from the first.
const DRIFT = [-20, 0, 20];
// A toggle is left out, because another tap undoes it.
const CONTROLS = "button:not([aria-pressed]), a, summary, select";

const timers = new WeakMap<Element, number>();

function guard(control: Element): void {
  clearTimeout(timers.get(control));
  control.setAttribute("data-guarded", "");
  const release = () => control.removeAttribute("data-guarded");
  timers.set(control, setTimeout(release, GUARD_TIME));
}

/** The controls around a point, each with its words: one whose words change is a new control. */
function controlsNear(x: number, y: number): Map<Element, string | null> {
  const elements = DRIFT.flatMap((dx) => {
    return DRIFT.map((dy) => document.elementFromPoint(x + dx, y + dy));
  });
  const controls = elements.flatMap((element) => element?.closest(CONTROLS) ?? []);
  return new Map(controls.map((control) => [control, control.textContent]));
}

/** Guard whatever a tap brings under the same finger. Controls elsewhere work at once. */
function watchAfterTap({ clientX, clientY, detail }: MouseEvent): void {
  const isFromKeyboard = detail === 0;
  if (isFromKeyboard) {
    return;
  }
  const before = controlsNear(clientX, clientY);
  const observer = new MutationObserver(() => {
    for (const [control, words] of controlsNear(clientX, clientY)) {
      if (before.get(control) !== words) {
        before.set(control, words);
        guard(control);
      }
    }
  });
  observer.observe(document.body, { childList: true, characterData: true, subtree: true });
  setTimeout(() => observer.disconnect(), GUARD_TIME);
}

addEventListener("click", watchAfterTap, { capture: true });

const irreversibleControls = new Set<Element>();

/**
 * The ref for a control whose action cannot be undone. The screen also changes by itself, when
 * the finger could be anywhere, so such a control is guarded whenever it appears.
 */
export function useIrreversible<Control extends Element>(isIrreversible = true) {
  const ref = useRef<Control>(null);
  useLayoutEffect(() => {
    const control = ref.current;
    if (!control || !isIrreversible) {
      return;
    }
    guard(control);
    irreversibleControls.add(control);
    return () => {
      irreversibleControls.delete(control);
    };
  }, [isIrreversible]);
  return ref;
}

/** To be called when something that covered the page goes away by itself. */
export function guardIrreversibleControls(): void {
  for (const control of irreversibleControls) {
    guard(control);
  }
}
