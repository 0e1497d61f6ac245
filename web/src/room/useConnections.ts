import { useEffect, useReducer, useRef, useState } from "preact/hooks";
import { dropToken } from "../device/tokens";
import type { Room } from "../generated/api";
import { useTranslator } from "../i18n";
import { BotNames } from "../i18n/bots";
import { Connection } from "../net/connection";
import { type QueuedMove, queuedMoveOf, withQueued } from "../net/queued";
import { withAliases } from "./aliases";

/** One member who is on this device, and the room as they see it. */
export interface LocalMember {
  connection: Connection;
  /** With their queued commands applied, and its bots and aliases named in the reader's script. */
  room: Room;
  /** The move that `room` shows as made, if the server has yet to answer it. */
  queuedMove: QueuedMove | null;
}

/** Keep a connection open for each token. A token that the server no longer knows is dropped. */
export function useConnections(code: string, tokens: string[], screen: boolean) {
  const t = useTranslator();
  const [botNames] = useState(() => new BotNames());
  const [open] = useState(() => new Map<string, Connection>());
  const allArrived = useRef(false);
  const [refusal, setRefusal] = useState<string | null>(null);
  const [, redraw] = useReducer((count: number, _: null) => count + 1, 0);

  useEffect(() => {
    for (const [token, connection] of open) {
      if (!tokens.includes(token)) {
        connection.close();
        open.delete(token);
      }
    }
    for (const token of tokens.filter((token) => !open.has(token))) {
      const connection = new Connection(code, token);
      open.set(token, connection);
      connection.subscribe(() => {
        setRefusal(connection.value.refusal);
        if (connection.value.dismissed) {
          dropToken(code, token, screen);
        }
        redraw(null);
      });
    }
  }, [code, tokens, screen, open]);

  useEffect(() => {
    return () => {
      for (const connection of open.values()) {
        connection.close();
      }
    };
  }, [open]);

  const localMembers: LocalMember[] = [];
  for (const token of tokens) {
    const connection = open.get(token);
    if (connection?.value.room) {
      const { room: stored, queued } = connection.value;
      const room = withAliases(t, botNames.translate(t, withQueued(stored, queued)));
      localMembers.push({ connection, room, queuedMove: queuedMoveOf(stored, queued) });
    }
  }
  // Until every socket has its room, a shared device would look like its first player's own phone.
  allArrived.current ||= localMembers.length === tokens.length && tokens.length > 0;
  return { localMembers: allArrived.current ? localMembers : [], refusal };
}
