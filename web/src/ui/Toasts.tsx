import { Observable, useObservable } from "../device/observable";
import { useTranslator, type Words } from "../i18n";
import { Refused } from "../net/types";

const SHOWN_FOR = 5000;
const AT_MOST = 3;

interface Toast {
  id: number;
  words: Words;
  isError: boolean;
}

const toasts = new Observable<Toast[]>([]);
let lastId = 0;

export function toast(words: Words, isError = false): void {
  const id = ++lastId;
  toasts.set([...toasts.value, { id, words, isError }].slice(-AT_MOST));
  setTimeout(() => toasts.set(toasts.value.filter((other) => other.id !== id)), SHOWN_FOR);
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
  return (
    <div class="toasts" aria-live="polite">
      {useObservable(toasts).map(({ id, words, isError }) => (
        <p key={id} class={isError ? "toast error" : "toast"}>
          {words(t)}
        </p>
      ))}
    </div>
  );
}
