// Written by scripts/generate.py. Change the Python side and run that again.

export interface Assassinate {
  target: number;
  type: "assassinate";
}

export interface AssassinatePrompt {
  id: number;
  targets: number[];
  type: "assassinate";
}

export interface CardPlayed {
  seat: number;
  quest: number;
  success: boolean;
  type: "card_played";
}

export interface DaggerShown {
  seat: number;
  type: "dagger_shown";
}

export interface DaggerUsed {
  seat: number;
  target: number;
  type: "dagger_used";
}

export type Event =
  | DaggerShown
  | DaggerUsed
  | GameEnded
  | LadyUsed
  | QuestEnded
  | Said
  | TeamProposed
  | VotesShown;

export interface Examine {
  target: number;
  type: "examine";
}

export interface ExaminePrompt {
  id: number;
  targets: number[];
  type: "examine";
}

export interface GameEnded {
  winner: Side;
  reason: "assassination" | "quests" | "rejections";
  roles: Role[];
  sides: Side[];
  dagger: number | null;
  cards: QuestCards[];
  type: "game_ended";
}

export interface LadyUsed {
  seat: number;
  target: number;
  type: "lady_used";
}

export interface LoyaltySeen {
  seat: number;
  target: number;
  side: Side;
  type: "loyalty_seen";
}

export type Move =
  | Assassinate
  | Examine
  | Propose
  | Quest
  | Vote;

export interface OpenQuest {
  quest: number;
  size: number;
}

export interface Options {
  lady: boolean;
  targeting: boolean;
}

export type Phrase =
  | "claim"
  | "merlin"
  | "saw_evil"
  | "saw_good"
  | "suspect"
  | "team"
  | "trust";

export type Prompt =
  | AssassinatePrompt
  | ExaminePrompt
  | ProposePrompt
  | QuestPrompt
  | VotePrompt;

export interface Propose {
  team: number[];
  quest?: number | null;
  type: "propose";
}

export interface ProposePrompt {
  id: number;
  seats: number[];
  quests: OpenQuest[];
  type: "propose";
}

export interface Quest {
  success: boolean;
  type: "quest";
}

export interface QuestCards {
  quest: number;
  success: number[];
  fail: number[];
}

export interface QuestEnded {
  quest: number;
  team: number[];
  fails: number;
  result: "fail" | "success";
  type: "quest_ended";
}

export interface QuestPrompt {
  id: number;
  success: boolean[];
  type: "quest";
}

export type Role =
  | "merlin"
  | "percival"
  | "servant"
  | "assassin"
  | "morgana"
  | "mordred"
  | "oberon"
  | "minion";

export interface Said {
  seat: number;
  phrase: Phrase;
  seats: number[];
  role: Role | null;
  type: "said";
}

export type Secret =
  | CardPlayed
  | LoyaltySeen;

export interface Sees {
  evil: number[];
  merlin: number[];
}

export type Side =
  | "good"
  | "evil";

export interface TeamProposed {
  leader: number;
  quest: number;
  team: number[];
  type: "team_proposed";
}

export interface Token {
  kind: string;
  seat: number;
}

export interface View {
  deck: Role[];
  options: Options;
  team_sizes: number[];
  fails_needed: number[];
  seat: number | null;
  role: Role | null;
  side: Side | null;
  sees: Sees;
  dagger: boolean;
  prompt: Prompt | null;
  answer: Move | null;
  secrets: Secret[];
  phase: string;
  turn: number;
  waiting: number[];
  leader: number;
  rejections: number;
  quests: ("fail" | "success" | null)[];
  open_quests: number[];
  quest: number | null;
  team: number[];
  tokens: Token[];
  history: Event[];
  winner: Side | null;
  reason: "assassination" | "quests" | "rejections" | null;
}

export interface Vote {
  approve: boolean;
  type: "vote";
}

export interface VotePrompt {
  id: number;
  approve: boolean[];
  type: "vote";
}

export interface VotesShown {
  approvals: number[];
  approved: boolean;
  type: "votes_shown";
}
