import { useLayoutEffect, useReducer } from "preact/hooks";

/** A value outside the component tree, which components can follow. */
export class Observable<Value> {
  private listeners = new Set<() => void>();

  constructor(private current: Value) {}

  get value(): Value {
    return this.current;
  }

  set(value: Value): void {
    this.current = value;
    for (const listener of [...this.listeners]) {
      listener();
    }
  }

  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}

export function useObservable<Value>(observable: Observable<Value>): Value {
  const [, redraw] = useReducer((count: number, _: null) => count + 1, 0);
  const rendered = observable.value;
  useLayoutEffect(() => {
    if (observable.value !== rendered) {
      redraw(null);
    }
    return observable.subscribe(() => redraw(null));
  }, [observable]);
  return rendered;
}
