import type { ComponentChildren } from "preact";
import { loadMessages } from "../i18n";
import { Refused } from "../net/types";
import { RequestState, useRequest } from "./Request";

declare const STYLESHEET_URLS: Record<string, string | undefined>;

/** Code, messages and styles that load when they are first needed. build.mjs lists the parts. */
export class LazyPart<Module> {
  /** Set once everything has arrived. */
  module: Module | undefined;
  private loading: Promise<Module> | undefined;

  constructor(
    private name: string,
    private importScript: () => Promise<Module>,
  ) {}

  load(): Promise<Module> {
    this.loading ??= this.fetchAll();
    return this.loading;
  }

  private async fetchAll(): Promise<Module> {
    try {
      const all = [this.importScript(), loadMessages(this.name), loadStyles(this.name)] as const;
      [this.module] = await Promise.all(all);
      return this.module;
    } catch {
      this.loading = undefined;
      throw new Refused("offline");
    }
  }
}

function loadStyles(part: string): Promise<unknown> | undefined {
  const href = STYLESHEET_URLS[part];
  if (href === undefined) {
    return;
  }
  return new Promise((onload, onerror) => {
    const link = Object.assign(document.createElement("link"), { href, onload, onerror });
    link.rel = "stylesheet";
    document.head.append(link);
  });
}

interface LazyProps<Module> {
  part: LazyPart<Module>;
  children(module: Module): ComponentChildren;
  /** For something that the page can do without: say nothing while it loads, or if it fails. */
  quiet?: boolean;
}

export function Lazy<Module>({ part, children, quiet }: LazyProps<Module>) {
  const request = useRequest(() => part.load(), [part]);
  if (part.module) {
    return <>{children(part.module)}</>;
  }
  // A browser remembers that a script failed to load, and only a new page makes it try again.
  return quiet ? null : <RequestState request={{ ...request, reload: () => location.reload() }} />;
}
