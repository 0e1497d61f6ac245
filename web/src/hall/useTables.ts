import { useEffect, useState } from "preact/hooks";
import type { HallTables } from "../generated/api";
import type { Language } from "../i18n/languages";
import { useStateFor } from "../ui/hooks";

// In milliseconds. The spread keeps a whole hall from coming back at once after a restart.
const RETRY_AFTER = 1000;
const RETRY_SPREAD = 4000;

/** The hall's tables, kept up to date while the page is in view. */
export function useTables(language: Language | null) {
  const [hall, setHall] = useStateFor<HallTables | null>(language, null);
  const [isLost, setIsLost] = useState(false);
  // A phone that wakes has a socket which only looks open, so each waking gets a new one.
  const [attempt, setAttempt] = useState(0);
  const tryAgain = () => setAttempt((count) => count + 1);

  useEffect(() => {
    document.addEventListener("visibilitychange", tryAgain);
    addEventListener("online", tryAgain);
    return () => {
      document.removeEventListener("visibilitychange", tryAgain);
      removeEventListener("online", tryAgain);
    };
  }, []);

  useEffect(() => {
    if (document.hidden) {
      return;
    }
    const query = language ? `?language=${language}` : "";
    const socket = new WebSocket(
      `${location.origin.replace("http", "ws")}/api/hall/socket${query}`,
    );
    let known: HallTables["tables"] = [];
    let retry: ReturnType<typeof setTimeout>;
    socket.onmessage = ({ data }) => {
      const frame: HallTables = JSON.parse(data);
      const latest = new Map([...known, ...frame.tables].map((table) => [table.code, table]));
      known = frame.codes.flatMap((code) => latest.get(code) ?? []);
      setHall({ ...frame, tables: known });
      setIsLost(false);
    };
    socket.onclose = () => {
      setIsLost(true);
      retry = setTimeout(tryAgain, RETRY_AFTER + Math.random() * RETRY_SPREAD);
    };
    return () => {
      clearTimeout(retry);
      socket.onclose = null;
      socket.close();
    };
  }, [language, attempt]);

  return { hall, isLost };
}
