// Written by scripts/generate.py. Change the Python side and run that again.

import type { Heard } from "./game";
import type { Phrase } from "./game";
import type { Role } from "./game";
import type { TalkReason } from "./game";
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
  motion: "abandon" | "bot" | "redeal" | "replace" | "seat";
  seat?: number | null;
  request?: number | null;
}

export interface Ban {
  type: "ban";
  member: number;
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
  shuffle?: boolean | null;
  approve_newcomers?: boolean | null;
  bot_talk?: "full" | "little" | "off" | null;
}

export interface Confirm {
  type: "confirm";
  member: number;
}

export interface Consent {
  type: "consent";
  motion: number;
  agree: boolean;
}

export interface Correct {
  type: "correct";
  at: number;
  heard?: Heard[];
}

export interface Leave {
  type: "leave";
}

export interface Lock {
  type: "lock";
  locked?: boolean;
}

export interface MakeAdmin {
  type: "make_admin";
  member: number;
  admin?: boolean;
}

export interface MakeHost {
  type: "make_host";
  member: number;
}

export interface MakeOwner {
  type: "make_owner";
  member: number;
}

export interface Merge {
  type: "merge";
  person: number | string;
  into?: number | string | null;
}

export interface Mute {
  type: "mute";
  member: number;
  muted?: boolean;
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

export interface Rename {
  type: "rename";
  name: string;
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
  | Shuffle
  | AddBot
  | Configure
  | Start
  | Leave
  | Rename
  | Lock
  | MakeHost
  | Mute
  | Remove
  | Ban
  | Unban
  | MakeAdmin
  | MakeOwner
  | Confirm
  | Merge
  | Void
  | Pick
  | Retract
  | Pause
  | Chat
  | Correct
  | Say
  | Ask
  | Consent
  | Resume;

export interface Say {
  type: "say";
  phrase: Phrase;
  seats?: number[];
  role?: Role | null;
  reason?: TalkReason | null;
}

export interface Shuffle {
  type: "shuffle";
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

export interface Unban {
  type: "unban";
  member: number;
}

export interface Void {
  type: "void";
  game: number;
  void?: boolean;
}
