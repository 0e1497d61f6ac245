import { useState } from "preact/hooks";
import { Icon } from "../art/Icon";
import { useTranslator } from "../i18n";
import { type Holder, hasOpenMove, nameOf, playerFor, useGame } from "../room/session";
import type { LocalMember } from "../room/useConnections";
import { Button } from "../ui/Button";
import { Sheet } from "../ui/Sheet";
import { useSeenSecrets } from "./useSeenSecrets";

/** Whose turn it is to hold a device that several players share. */
export interface Passing {
  /** Whom the hand-over screen is asking for, if it is up. */
  to: Holder | "anyone" | null;
  /** Who needs the device next, if anyone does. */
  next: Holder | undefined;
  passTo(holder: Holder | null): void;
  askWho(): void;
  /** The holder has finished: hide their secrets, and go on to the next in this round of passing. */
  done(): void;
}

export function usePassing(): Passing {
  const { players, isShared, holder, setHolder, game } = useGame();
  const { isUpToDate } = useSeenSecrets();
  const others = isShared ? players.filter(({ room }) => room.you !== holder?.member) : [];
  // A check is answered first, or whoever is to learn from it would have to look twice.
  const lookers = game.phase === "show_side" ? [] : others;
  const unseen = lookers.find(({ room }) => !isUpToDate(room.you));
  const awaited = others.find((player) => player.room.game?.prompt && !hasOpenMove(player));
  const next = holderOf(unseen, "look") ?? holderOf(awaited, "move");
  const [to, passTo] = useState<Passing["to"]>(holderOf(unseen, "look") ?? null);

  function done() {
    const sameRound = holder?.purpose === "move" && awaited?.room.game?.turn === game.turn;
    setHolder(null);
    passTo((sameRound ? holderOf(awaited, "move") : holderOf(unseen, "look")) ?? null);
  }

  return { to: isShared ? to : null, next, passTo, askWho: () => passTo("anyone"), done };
}

function holderOf(player: LocalMember | undefined, purpose: Holder["purpose"]): Holder | undefined {
  return player && { member: player.room.you, purpose, turn: player.room.game?.turn ?? 0 };
}

export function PassDevice({ passing }: { passing: Passing }) {
  const t = useTranslator();
  const { players, setHolder } = useGame();
  const { to, passTo } = passing;
  const close = () => passTo(null);

  if (to === "anyone") {
    return (
      <Sheet key="who" title={t("pass.who")} onClose={close}>
        <div class="rows">
          {players.map((player) => (
            <Button
              key={player.room.you}
              look="row"
              onClick={() => passTo({ member: player.room.you, purpose: "look" })}
            >
              <bdi>{nameOf(player)}</bdi>
            </Button>
          ))}
        </div>
      </Sheet>
    );
  }

  const player = playerFor(to, players);
  if (!to || !player) {
    return null;
  }
  const name = nameOf(player);
  const take = () => {
    setHolder(to);
    close();
  };
  return (
    <Sheet key="pass" title={t("pass.to", { name })} size="cover" onClose={close}>
      <div class="pass-device">
        <Icon name="phone" />
        <bdi>{name}</bdi>
        <p>{t("pass.private")}</p>
        <Button look="primary" irreversible onClick={take}>
          {t("pass.take", { name })}
        </Button>
      </div>
    </Sheet>
  );
}
