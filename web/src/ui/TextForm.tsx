import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { useTranslator, type Words } from "../i18n";
import { errorWords } from "./Toasts";

// The key code of any key that an input method is handling.
const COMPOSING = 229;

interface TextFormProps {
  label: string;
  action: ComponentChildren;
  onSubmit(text: string): Promise<unknown>;
  kind: "name" | "code" | "chat";
  initial?: string;
  primary?: boolean;
  /** Empty the field after each success. */
  repeats?: boolean;
}

/** One field and its button. What was typed stays there if it is refused. */
export function TextForm(props: TextFormProps) {
  const { label, action, onSubmit, kind, initial = "", primary, repeats } = props;
  const t = useTranslator();
  const id = useId();
  const [text, setText] = useState(initial);
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<{ words: Words } | null>(null);

  async function submit(event: Event) {
    event.preventDefault();
    if (busy) {
      return;
    }
    setBusy(true);
    setProblem(null);
    try {
      await onSubmit(text);
      if (repeats) {
        // Keep whatever has been typed since.
        setText((now) => (now.startsWith(text) ? now.slice(text.length) : now));
      }
    } catch (error) {
      setProblem({ words: errorWords(error) });
    }
    setBusy(false);
  }

  // In Korean, Japanese and Chinese, Enter first confirms the word being composed.
  function ignoreComposingEnter(event: KeyboardEvent) {
    if (event.key === "Enter" && (event.isComposing || event.keyCode === COMPOSING)) {
      event.preventDefault();
    }
  }

  function keepKeyboardOpen(event: MouseEvent) {
    if (kind === "chat") {
      event.preventDefault();
    }
  }

  return (
    <form class={`text-form for-${kind}`} onSubmit={submit}>
      <label for={id} class={kind === "chat" ? "visually-hidden" : ""}>
        {label}
      </label>
      <input
        id={id}
        value={text}
        placeholder={kind === "chat" ? label : undefined}
        autocomplete="off"
        autocapitalize={kind === "code" ? "characters" : "sentences"}
        spellcheck={kind === "chat"}
        enterkeyhint={kind === "chat" ? "send" : "go"}
        aria-invalid={problem !== null}
        aria-describedby={`${id}-problem`}
        onInput={(event) => setText(event.currentTarget.value)}
        onKeyDown={ignoreComposingEnter}
      />
      <button
        type="submit"
        class={`button ${primary ? "primary" : "plain"}`}
        aria-busy={busy}
        onMouseDown={keepKeyboardOpen}
      >
        {action}
      </button>
      <p id={`${id}-problem`} class="problem" role="alert">
        {problem?.words(t)}
      </p>
    </form>
  );
}
