import { useEffect } from "preact/hooks";
import type { Balance } from "../generated/api";
import { useTranslator } from "../i18n";
import { request, roomPath } from "../net/api";
import { useSession } from "../room/session";
import { useStateFor } from "../ui/hooks";

// In milliseconds. The server plays more games each time, and none for a deck that is soon changed.
const ASK_EVERY = 2000;
// Fewer games than this would show a figure that jumps about.
const FEWEST_SHOWN = 20;

/** Good's share of wins with this deck among our bots, which fills in as they play. */
export function BotBalance() {
  const t = useTranslator();
  const { room, active } = useSession();
  const { code, token } = active.connection;
  const { cards, problem } = room.deck;
  const deck = JSON.stringify([cards, room.settings.options]);
  const [balance, setBalance] = useStateFor<Balance | null>(deck, null);
  const isWanted = !problem && !balance?.is_final;

  useEffect(() => {
    let isCurrent = true;
    const ask = async () => {
      const answer = await request<Balance>("GET", `${roomPath(code)}/balance`, undefined, token);
      return isCurrent && setBalance(answer);
    };
    // A failed request needs no message, since the next one makes up for it.
    const tick = () => isWanted && !document.hidden && ask().catch(() => {});
    const timer = setInterval(tick, ASK_EVERY);
    return () => {
      isCurrent = false;
      clearInterval(timer);
    };
  }, [deck, isWanted]);

  if (problem) {
    return null;
  }
  const isShown = balance && (balance.is_final || balance.games >= FEWEST_SHOWN);
  const figures = isShown && {
    percent: Math.round((100 * balance.good_wins) / balance.games),
    count: balance.games,
    players: cards.length,
  };
  return (
    <p class="bot-balance" aria-live="off">
      {figures ? t("deck.bots", figures) : t("deck.bots.working")}
    </p>
  );
}
