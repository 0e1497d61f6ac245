import { Observable, useObservable } from "../device/observable";
import { useTranslator, type Words } from "../i18n";
import { Refused } from "../net/types";

// In milliseconds. One toast shows at a time, and for less long while others wait.
const SHOWN_FOR = 5000;
const SHOWN_AT_LEAST = 2500;
const MOST_WAITING = 3;

interface Toast {
  words: Words;
  isError: boolean;
}

const showing = new Observable<Toast | null>(null);
let waiting: Toast[] = [];
let shownAt = 0;
let timer = 0;

/** An error answers a tap, so it does not wait its turn. */
export function toast(words: Words, isError = false): void {
  if (isError || !showing.value) {
    show({ words, isError });
  } else {
    waiting = [...waiting, { words, isError }].slice(-MOST_WAITING);
    scheduleNext();
  }
}

function show(next: Toast | null): void {
  showing.set(next);
  shownAt = performance.now();
  if (next) {
    scheduleNext();
  }
}

function scheduleNext(): void {
  const givesWay = waiting.length > 0 && !showing.value?.isError;
  const until = shownAt + (givesWay ? SHOWN_AT_LEAST : SHOWN_FOR);
  clearTimeout(timer);
  timer = setTimeout(() => show(waiting.shift() ?? null), until - performance.now());
}

export function errorWords(error: unknown): Words {
  const { code, details } = error instanceof Refused ? error : new Refused("internal");
  const key = `error.${code}`;
  return (t) => t(t.has(key) ? key : "error.internal", details);
}

export function reportError(error: unknown): void {
  toast(errorWords(error), true);
}

/** An open dialog covers and silences the page, so each has its own copy of these. */
export function Toasts() {
  const t = useTranslator();
  const current = useObservable(showing);
  return (
    <div class="toasts" aria-live="polite">
      {current && (
        <p key={shownAt} class={current.isError ? "toast error" : "toast"}>
          <span>{current.words(t)}</span>
        </p>
      )}
    </div>
  );
}
