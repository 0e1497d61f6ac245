import { Observable } from "./observable";

export const path = new Observable(location.pathname);

// Back closes the open sheet. For that, a sheet adds a history entry with the page's own address.
// A sheet that is closed another way leaves the entry there, because `history.back()` takes effect
// later and would race with whatever comes next. The next sheet or page reuses it, or Back skips it.
const sheetClosers: (() => void)[] = [];
/** The address of the current history entry, if a sheet added it. */
let sheetEntry = currentSheetEntry();

function currentSheetEntry(): string | null {
  return history.state?.sheet ? location.href : null;
}

function addSheetEntry(): void {
  if (sheetEntry === null) {
    // Otherwise Back would also scroll the page to where it was when the entry was added.
    history.scrollRestoration = "manual";
    history.pushState({ ...history.state, sheet: true }, "");
    sheetEntry = location.href;
  }
}

/** Have Back call `close` instead of leaving the page, until the returned function is called. */
export function closeOnBack(close: () => void): () => void {
  sheetClosers.push(close);
  addSheetEntry();
  return () => sheetClosers.splice(sheetClosers.indexOf(close), 1);
}

addEventListener("popstate", () => {
  const leftSheetEntry = sheetEntry === location.href && !history.state?.sheet;
  sheetEntry = currentSheetEntry();
  const closeTopSheet = sheetClosers.at(-1);
  if (!leftSheetEntry) {
    path.set(location.pathname);
  } else if (closeTopSheet) {
    // For any sheet that stays open under this one.
    if (sheetClosers.length > 1) {
      addSheetEntry();
    }
    closeTopSheet();
  } else {
    history.back();
  }
});

export function go(to: string, { replace = false } = {}): void {
  // A review remembers the room that it was opened from, to lead back there.
  const leavesRoom = to.startsWith("/review/") && /^\/(r|tv)\//.test(location.pathname);
  const state = leavesRoom ? { from: location.pathname } : null;
  if (replace || sheetEntry !== null) {
    history.replaceState(state, "", to);
  } else {
    history.pushState(state, "", to);
  }
  sheetEntry = null;
  scrollTo(0, 0);
  path.set(location.pathname);
}
