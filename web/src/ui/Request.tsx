import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { Icon } from "../art/Icon";
import { useTranslator } from "../i18n";
import { Button } from "./Button";
import { errorWords } from "./Toasts";

export interface Request<Value> {
  /** The answer for the current inputs, once it has come. */
  value: Value | undefined;
  /** Why the last attempt failed, if it did. */
  error: unknown;
  working: boolean;
  /** Ask again. The value that is showing stays until the new one comes. */
  reload(): void;
}

/** Load something, and again whenever an input changes. `load` returns null for "nothing yet". */
export function useRequest<Value>(
  load: () => Promise<Value> | null,
  inputs: unknown[],
): Request<Value> {
  const [attempt, setAttempt] = useState(0);
  // A new object for each set of inputs, so that an answer for earlier inputs is never shown.
  const subject = useMemo(() => ({}), inputs);
  const blank = { subject, value: undefined, error: undefined, working: false };
  const [state, setState] = useState<Omit<Request<Value>, "reload"> & { subject: object }>(blank);
  const current = state.subject === subject ? state : blank;

  useLayoutEffect(() => {
    let isWanted = true;
    const answer = load();
    setState({ ...blank, value: current.value, working: answer !== null });
    answer?.then(
      (value) => isWanted && setState({ ...blank, value }),
      (error) => isWanted && setState({ ...blank, value: current.value, error }),
    );
    return () => {
      isWanted = false;
    };
  }, [subject, attempt]);

  const { value, error, working } = current;
  return { value, error, working, reload: () => setAttempt((count) => count + 1) };
}

interface RequestStateProps {
  request: Request<unknown>;
  /** What to say while it works, in place of "Loading…". */
  children?: ComponentChildren;
}

/** Says that a request is under way, or why it failed. Once it has a value, nothing. */
export function RequestState({ request, children }: RequestStateProps) {
  const t = useTranslator();
  if (request.error !== undefined) {
    return (
      <div class="request-failed">
        <p class="callout problem" role="alert">
          <Icon name="warning" />
          {errorWords(request.error)(t)}
        </p>
        <Button icon="repeat" onClick={request.reload}>
          {t("request.retry")}
        </Button>
      </div>
    );
  }
  if (request.working && request.value === undefined) {
    return <p role="status">{children ?? t("request.working")}</p>;
  }
  return null;
}
