import { Observable } from "./observable";

export const path = new Observable(location.pathname);

addEventListener("popstate", () => path.set(location.pathname));

export function go(to: string, { replace = false } = {}): void {
  if (replace) {
    history.replaceState(null, "", to);
  } else {
    // A review remembers the room that it was opened from, to lead back there.
    const leavesRoom = to.startsWith("/review/") && /^\/(r|tv)\//.test(location.pathname);
    history.pushState(leavesRoom ? { from: location.pathname } : null, "", to);
  }
  scrollTo(0, 0);
  path.set(location.pathname);
}

/** The code that was meant, whatever its letter case, width or spacing, or in a pasted link. */
export function readCode(typed: string): string {
  const lastPart = typed.split("/").pop() ?? "";
  return lastPart.normalize("NFKC").replace(/[\s-]/g, "").toUpperCase();
}

export function spacedCode(code: string): string {
  return `${code.slice(0, 3)} ${code.slice(3)}`;
}
