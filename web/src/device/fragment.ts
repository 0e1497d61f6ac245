import { useEffect, useState } from "preact/hooks";
import { go } from "./route";

/**
 * A secret that a link carries in its fragment, which no server or proxy is ever sent, and a
 * function that takes it out of the address.
 */
export function useSecretInLink(name: string): [string | null, () => void] {
  const read = () => new URLSearchParams(location.hash.slice(1)).get(name);
  const [secret, setSecret] = useState(read);
  useEffect(() => {
    const follow = () => setSecret(read());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  });
  const forget = () => {
    go(location.pathname, { replace: true });
    setSecret(null);
  };
  return [secret, forget];
}
