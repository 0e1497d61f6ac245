import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = title;
  }, [title]);
}

/** Whether there is room to keep the vote grid and the chat beside the table. */
export function useWideScreen(): boolean {
  const [query] = useState(() => matchMedia("(min-width: 900px)"));
  const [wide, setWide] = useState(query.matches);
  useEffect(() => {
    const follow = () => setWide(query.matches);
    query.addEventListener("change", follow);
    return () => query.removeEventListener("change", follow);
  }, [query]);
  return wide;
}

/** Call back when a value changes, but not for the value that it starts with. */
export function useChange<Value>(value: Value, onChange: (before: Value) => void): void {
  const previous = useRef(value);
  useLayoutEffect(() => {
    const before = previous.current;
    previous.current = value;
    if (before !== value) {
      onChange(before);
    }
  });
}

/** State that returns to its first value whenever `key` changes. */
export function useStateFor<Value>(key: unknown, first: Value): [Value, (value: Value) => void] {
  const [state, setState] = useState({ key, value: first });
  return [state.key === key ? state.value : first, (value) => setState({ key, value })];
}

/**
 * The ref for something that a tap adds or changes, perhaps below the fold. It is brought into
 * view whenever `cause` takes a new truthy value. Pass `true` for once, as it appears.
 */
export function useScrollIntoView<Target extends Element>(cause: unknown) {
  const ref = useRef<Target>(null);
  useLayoutEffect(() => {
    const target = ref.current;
    if (!target || !cause) {
      return;
    }
    const show = () => target.scrollIntoView({ block: "nearest" });
    show();
    // A picture has no height until it has loaded.
    target.addEventListener("load", show, { capture: true });
    return () => target.removeEventListener("load", show, { capture: true });
  }, [cause]);
  return ref;
}

const SMALLEST_SCALE = 0.4;

/** The ref for something that cannot be scrolled. Its `--scale` falls from 1 until it all fits. */
export function useShrinkToFit<Target extends HTMLElement>() {
  const ref = useRef<Target>(null);
  useLayoutEffect(() => {
    const target = ref.current;
    if (!target) {
      return;
    }
    const overflows = () => {
      return target.scrollHeight > target.clientHeight || target.scrollWidth > target.clientWidth;
    };
    const fit = () => {
      for (let scale = 1; scale > SMALLEST_SCALE; scale -= 0.05) {
        target.style.setProperty("--scale", String(scale));
        if (!overflows()) {
          break;
        }
      }
    };
    fit();
    addEventListener("resize", fit);
    return () => removeEventListener("resize", fit);
  });
  return ref;
}
