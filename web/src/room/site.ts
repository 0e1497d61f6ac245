import { useEffect, useState } from "preact/hooks";
import { useStored } from "../device/storage";
import type { Site } from "../generated/api";
import { getSite } from "../net/api";

/** Where other devices reach this server: not at `localhost`, even if this one does. */
export function useSite() {
  const [site, setSite] = useState<Site | null>(null);
  const [chosen, choose] = useStored("site", "");
  useEffect(() => {
    getSite().then(setSite, () => setSite({ url: null, local_urls: [], hall: false }));
  }, []);

  const choices = site?.local_urls ?? [];
  // An address that was chosen on another network is no longer among the choices.
  const url = choices.includes(chosen) ? chosen : site && (site.url ?? location.origin);
  return { url, choices, choose };
}

export function withoutScheme(url: string): string {
  return url.replace(/^https?:\/\//, "");
}
