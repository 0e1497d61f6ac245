// Written by scripts/generate.py. Change the Python side and run that again.

import type { Phrase } from "./game";
import type { Role } from "./game";
import type { MotionKind } from "./room";
import type { Timers } from "./room";

export interface Ack {
  type: "ack";
  id: string;
}

export interface AddBot {
  type: "add_bot";
  bot?: string | null;
}

export interface Arrange {
  type: "arrange";
  seating: number[];
}

export interface Ask {
  type: "ask";
  motion: MotionKind;
  seat?: number | null;
}

export interface Change {
  type: "change";
  set?: Record<string, unknown>;
  add?: Record<string, unknown>;
}

export interface Chat {
  type: "chat";
  text: string;
}

export interface Configure {
  type: "configure";
  roles?: Role[] | "recommended" | null;
  options?: Record<string, unknown> | null;
  timers?: Timers | null;
  guided?: boolean | null;
  coach?: boolean | null;
}

export interface Consent {
  type: "consent";
  motion: number;
  agree: boolean;
}

export interface Leave {
  type: "leave";
}

export interface Lock {
  type: "lock";
  locked?: boolean;
}

export interface MakeHost {
  type: "make_host";
  member: number;
}

export interface Pause {
  type: "pause";
  paused?: boolean;
}

export interface Pick {
  type: "pick";
  prompt: number;
  team: number[];
  quest?: number | null;
}

export interface Pong {
  type: "pong";
  now: number;
}

export interface Refusal {
  type: "refusal";
  error: string;
  message: string;
  details?: Record<string, number | string>;
  id?: string | null;
}

export interface Remove {
  type: "remove";
  member: number;
}

export type Reply =
  | Change
  | Ack
  | Refusal
  | Pong;

export interface Resume {
  type: "resume";
}

export interface Retract {
  type: "retract";
  prompt: number;
}

export type RoomCommand =
  | Sit
  | Arrange
  | AddBot
  | Configure
  | Start
  | Leave
  | Remove
  | Lock
  | MakeHost
  | Pick
  | Retract
  | Pause
  | Chat
  | Say
  | Ask
  | Consent
  | Resume;

export interface Say {
  type: "say";
  phrase: Phrase;
  seats?: number[];
  role?: Role | null;
}

export interface Sit {
  type: "sit";
  seated?: boolean;
  member?: number | null;
}

export interface Start {
  type: "start";
  roles?: string[] | null;
  options?: Record<string, unknown> | null;
}
