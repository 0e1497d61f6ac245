import { Observable, useObservable } from "./observable";

const PREFIX = "avalon.";

/** A value that the device keeps. Where storage is refused, it lasts as long as the page. */
export class Stored<Value> extends Observable<Value> {
  constructor(
    private key: string,
    private fallback: Value,
  ) {
    super(read(key, fallback));
    addEventListener("storage", (event) => {
      if (event.key === PREFIX + key) {
        super.set(read(key, fallback));
      }
    });
  }

  override set(value: Value): void {
    try {
      localStorage.setItem(PREFIX + this.key, JSON.stringify(value));
    } catch {
      // Private windows and some in-app browsers have no storage.
    }
    super.set(value);
  }

  forget(): void {
    super.set(this.fallback);
    try {
      localStorage.removeItem(PREFIX + this.key);
    } catch {
      // As above.
    }
  }
}

function read<Value>(key: string, fallback: Value): Value {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

const opened = new Map<string, Stored<unknown>>();

export function stored<Value>(key: string, fallback: Value): Stored<Value> {
  if (!opened.has(key)) {
    opened.set(key, new Stored<unknown>(key, fallback));
  }
  return opened.get(key) as Stored<Value>;
}

export function useStored<Value>(key: string, fallback: Value): [Value, (value: Value) => void] {
  const item = stored(key, fallback);
  return [useObservable(item), (value) => item.set(value)];
}
