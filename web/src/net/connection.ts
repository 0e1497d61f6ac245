import { Observable } from "../device/observable";
import type { Reply } from "../generated/frames";
import { newId, roomPath } from "./api";
import { withChange } from "./change";
import { type Command, Refused, type Room } from "./types";

// In milliseconds.
const PING_AFTER_SILENCE = 10_000;
const ANSWER_WITHIN = 4000;
const FIRST_RETRY = 250;
const SLOWEST_RETRY = 3000;
const COMMAND_LAPSES = 15_000;

const FINAL_REFUSALS = ["not_a_member", "no_such_room"];

export interface Link {
  room: Room | null;
  /** Whether the room shown is known to be current. */
  live: boolean;
  /** Why the server last turned this connection away. */
  refusal: string | null;
  /** Whether it did so for good. */
  dismissed: boolean;
}

interface Pending {
  frame: string;
  settle(refusal?: Refused): void;
}

/** One member's socket. It reconnects by itself, and repeats commands until they are answered. */
export class Connection extends Observable<Link> {
  /** The server's clock less this device's. */
  clockOffset = 0;

  private socket: WebSocket | null = null;
  private pending = new Map<string, Pending>();
  private retryAfter = FIRST_RETRY;
  private timer = 0;
  private awaitingAnswer = false;
  private listening = new AbortController();

  constructor(
    readonly code: string,
    readonly token: string,
  ) {
    super({ room: null, live: false, refusal: null, dismissed: false });
    const { signal } = this.listening;
    // A phone that wakes may hold a socket that died while it slept, and looks open.
    for (const event of ["online", "focus", "pageshow"]) {
      addEventListener(event, () => this.probe(), { signal });
    }
    document.addEventListener("visibilitychange", () => this.probe(), { signal });
    addEventListener("offline", () => this.lose(), { signal });
    this.open();
  }

  send(command: Command): Promise<void> {
    const id = newId();
    return new Promise((resolve, reject) => {
      const settle = (refusal?: Refused) => {
        this.pending.delete(id);
        refusal ? reject(refusal) : resolve();
      };
      const frame = JSON.stringify({ ...command, id });
      this.pending.set(id, { frame, settle });
      // A move names its prompt, so it can safely wait. Anything else would come as a surprise.
      if (!("prompt" in command)) {
        setTimeout(() => settle(new Refused("offline")), COMMAND_LAPSES);
      }
      if (this.value.live) {
        this.ask(frame);
      }
    });
  }

  close(): void {
    this.listening.abort();
    this.drop();
    for (const { settle } of this.pending.values()) {
      settle();
    }
  }

  private open(): void {
    this.drop();
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    const socket = new WebSocket(`${scheme}://${location.host}${roomPath(this.code)}/socket`);
    socket.onopen = () => socket.send(JSON.stringify({ token: this.token }));
    socket.onmessage = (message) => this.receive(JSON.parse(message.data));
    socket.onclose = () => this.lose();
    this.socket = socket;
    this.awaitingAnswer = true;
    this.after(2 * ANSWER_WITHIN, () => this.lose());
  }

  private drop(): void {
    clearTimeout(this.timer);
    if (this.socket) {
      this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
      this.socket = null;
    }
  }

  private lose(): void {
    this.drop();
    this.set({ ...this.value, live: false });
    // Scattered, so that a restarted server is not met by every phone at once.
    this.after(this.retryAfter * (0.5 + Math.random() / 2), () => this.open());
    this.retryAfter = Math.min(2 * this.retryAfter, SLOWEST_RETRY);
  }

  private probe(): void {
    if (this.value.live) {
      this.ask(JSON.stringify({ type: "ping" }));
    } else if (!this.socket) {
      this.open();
    }
  }

  private ask(frame: string): void {
    this.socket?.send(frame);
    if (!this.awaitingAnswer) {
      this.awaitingAnswer = true;
      this.after(ANSWER_WITHIN, () => this.lose());
    }
  }

  private after(delay: number, action: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, delay);
  }

  private receive(frame: Reply | (Room & { type: "room" })): void {
    this.awaitingAnswer = false;
    this.after(PING_AFTER_SILENCE, () => this.probe());
    const { room, live } = this.value;

    if (frame.type === "room") {
      this.set({ room: frame, live: true, refusal: null, dismissed: false });
      if (!live) {
        this.resume();
      }
    } else if (frame.type === "change" && room) {
      this.set({ ...this.value, room: withChange(room, frame) });
    } else if (frame.type === "ack") {
      this.pending.get(frame.id)?.settle();
    } else if (frame.type === "pong") {
      this.clockOffset = frame.now - Date.now();
    } else if (frame.type === "refusal" && frame.id) {
      this.pending.get(frame.id)?.settle(new Refused(frame.error, frame.details));
    } else if (frame.type === "refusal") {
      const dismissed = FINAL_REFUSALS.includes(frame.error);
      if (dismissed) {
        this.close();
      }
      this.set({ ...this.value, refusal: frame.error, dismissed });
    }
  }

  private resume(): void {
    this.retryAfter = FIRST_RETRY;
    for (const { frame } of this.pending.values()) {
      this.ask(frame);
    }
    this.probe();
  }
}
