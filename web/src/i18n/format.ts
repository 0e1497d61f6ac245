// The twin of `fill` in avalon/text/__init__.py, which describes the placeholders.
import { particle } from "./korean";

export type Values = Record<string, string | number>;

const PLACEHOLDER = /\{(\w+)(?:([:?])([^/}]*)\/([^}]*))?\}/g;

export function fill(template: string, values: Values): string {
  return template.replace(PLACEHOLDER, (_, name, kind, first, second) => {
    const value = String(values[name] ?? "");
    if (kind === ":") {
      return value + particle(value, first, second);
    }
    if (kind === "?") {
      return value === "1" ? first : second;
    }
    return value;
  });
}
