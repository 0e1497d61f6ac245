// Written by scripts/generate.py. Change the Python side and run that again.

export interface Ambush {
  target: number | null;
  type: "ambush";
}

export interface AmbushPrompt {
  id: number;
  targets: number[];
  may_pass: boolean;
  type: "ambush";
}

export interface AreYouTheOne {
  target: number;
  type: "are_you_the_one";
}

export interface AreYouTheOnePrompt {
  id: number;
  targets: number[];
  type: "are_you_the_one";
}

export interface Assassinate {
  target: number;
  partner?: number | null;
  type: "assassinate";
}

export interface AssassinatePrompt {
  id: number;
  targets: number[];
  pairs: boolean;
  type: "assassinate";
}

export interface CardPlayed {
  seat: number;
  quest: number;
  success: boolean;
  type: "card_played";
}

export interface CardSeen {
  seat: number;
  target: number;
  quest: number;
  success: boolean;
  by: "ambush" | "excalibur" | "trapper";
  type: "card_seen";
}

export interface CardShown {
  seat: number;
  quest: number;
  success: boolean;
  type: "card_shown";
}

export interface CardTrapped {
  seat: number;
  target: number;
  type: "card_trapped";
}

export type Check =
  | "are_you_the_one"
  | "cleric"
  | "lady"
  | "show_your_strength"
  | "show_your_true_nature";

export interface DaggerShown {
  seat: number;
  type: "dagger_shown";
}

export interface DaggerUsed {
  seat: number;
  target: number;
  partner: number | null;
  type: "dagger_used";
}

export type Event =
  | CardShown
  | CardTrapped
  | DaggerShown
  | DaggerUsed
  | EvilShown
  | ExcaliburGiven
  | ExcaliburUsed
  | GameEnded
  | LadyUsed
  | LoyaltyTurned
  | PlotDrawn
  | PlotGiven
  | PlotPlayed
  | PlotTaken
  | QuestEnded
  | RecruitNamed
  | RevealerShown
  | Said
  | SideChecked
  | TeamCancelled
  | TeamProposed
  | Typed
  | VoteWaived
  | VotedOpenly
  | VotesCounted
  | VotesShown;

export interface EvilShown {
  seats: number[];
  type: "evil_shown";
}

export interface Examine {
  target: number;
  type: "examine";
}

export interface ExaminePrompt {
  id: number;
  targets: number[];
  type: "examine";
}

export interface ExcaliburGiven {
  seat: number;
  target: number;
  type: "excalibur_given";
}

export interface ExcaliburUsed {
  seat: number;
  target: number | null;
  type: "excalibur_used";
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

export interface GiveExcalibur {
  target: number;
  type: "give_excalibur";
}

export interface GiveExcaliburPrompt {
  id: number;
  targets: number[];
  type: "give_excalibur";
}

export interface GivePlot {
  target: number;
  type: "give_plot";
}

export interface GivePlotPrompt {
  id: number;
  targets: number[];
  type: "give_plot";
}

export interface Heard {
  phrase: Phrase;
  seats: number[];
  role: Role | null;
}

export interface KingReturns {
  choice: string;
  type: "king_returns";
}

export interface KingReturnsPrompt {
  id: number;
  choices: string[];
  type: "king_returns";
}

export interface LadyUsed {
  seat: number;
  target: number;
  type: "lady_used";
}

export interface LeadToVictory {
  choice: string;
  type: "lead_to_victory";
}

export interface LeadToVictoryPrompt {
  id: number;
  choices: string[];
  type: "lead_to_victory";
}

export type LoyaltyCard =
  | "blank"
  | "switch";

export interface LoyaltySeen {
  seat: number;
  target: number;
  side: Side;
  by: Check;
  at: number | null;
  type: "loyalty_seen";
}

export interface LoyaltyTurned {
  round: number;
  card: LoyaltyCard;
  type: "loyalty_turned";
}

export type Move =
  | Ambush
  | AreYouTheOne
  | Assassinate
  | Examine
  | GiveExcalibur
  | GivePlot
  | KingReturns
  | LeadToVictory
  | Propose
  | Quest
  | Recruit
  | RestoreYourHonor
  | ShowSide
  | ShowYourTrueNature
  | TakePlot
  | Trap
  | UseExcalibur
  | Vote
  | WeFoundYou;

export interface OpenQuest {
  quest: number;
  size: number;
}

export interface Options {
  lady: boolean;
  targeting: boolean;
  excalibur: boolean;
  trapper: boolean;
  plot: boolean;
  lancelot: number;
  no_fifth_vote: boolean;
  show_evil: boolean;
  secret_votes: boolean;
}

export type Phrase =
  | "against_team"
  | "agree"
  | "claim"
  | "disagree"
  | "explain"
  | "for_team"
  | "i_am_good"
  | "last_chance"
  | "merlin"
  | "one_of"
  | "saw_evil"
  | "saw_good"
  | "suspect"
  | "swap"
  | "team"
  | "trust"
  | "unsure"
  | "whom"
  | "why";

export type PlotCard =
  | "ambush"
  | "are_you_the_one"
  | "charge"
  | "king_returns"
  | "lead_to_victory"
  | "restore_your_honor"
  | "show_your_strength"
  | "show_your_true_nature"
  | "we_found_you";

export interface PlotDrawn {
  seat: number;
  cards: PlotCard[];
  type: "plot_drawn";
}

export interface PlotGiven {
  seat: number;
  card: PlotCard;
  target: number;
  type: "plot_given";
}

export interface PlotPlayed {
  seat: number;
  card: PlotCard;
  target: number | null;
  type: "plot_played";
}

export interface PlotTaken {
  seat: number;
  card: PlotCard;
  target: number;
  type: "plot_taken";
}

export type Prompt =
  | AmbushPrompt
  | AreYouTheOnePrompt
  | AssassinatePrompt
  | ExaminePrompt
  | GiveExcaliburPrompt
  | GivePlotPrompt
  | KingReturnsPrompt
  | LeadToVictoryPrompt
  | ProposePrompt
  | QuestPrompt
  | RecruitPrompt
  | RestoreYourHonorPrompt
  | ShowSidePrompt
  | ShowYourTrueNaturePrompt
  | TakePlotPrompt
  | TrapPrompt
  | UseExcaliburPrompt
  | VotePrompt
  | WeFoundYouPrompt;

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
  bound: boolean;
  type: "quest";
}

export type ReasonKind =
  | "accused"
  | "approved"
  | "claimed"
  | "fifth_team"
  | "hunch"
  | "last_chance"
  | "not_on_team"
  | "on_failed_quest"
  | "on_successful_quest"
  | "on_team"
  | "proposed"
  | "rejected"
  | "reported_evil"
  | "reported_good"
  | "unknown"
  | "voted_against_word"
  | "vouched";

export interface Recruit {
  target: number;
  type: "recruit";
}

export interface RecruitNamed {
  seat: number;
  target: number;
  found: boolean;
  type: "recruit_named";
}

export interface RecruitPrompt {
  id: number;
  targets: number[];
  type: "recruit";
}

export interface RestoreYourHonor {
  target: number;
  type: "restore_your_honor";
}

export interface RestoreYourHonorPrompt {
  id: number;
  targets: number[];
  type: "restore_your_honor";
}

export interface RevealerShown {
  seat: number;
  type: "revealer_shown";
}

export type Role =
  | "merlin"
  | "percival"
  | "servant"
  | "assassin"
  | "morgana"
  | "mordred"
  | "oberon"
  | "minion"
  | "good_lancelot"
  | "evil_lancelot"
  | "cleric"
  | "troublemaker"
  | "untrustworthy_servant"
  | "tristan"
  | "isolde"
  | "trickster"
  | "lunatic"
  | "brute"
  | "revealer";

export interface RoleSeen {
  seat: number;
  target: number;
  role: Role;
  type: "role_seen";
}

export interface Said {
  seat: number;
  phrase: Phrase;
  seats: number[];
  role: Role | null;
  reason?: TalkReason | null;
  type: "said";
}

export type Secret =
  | CardPlayed
  | CardSeen
  | LoyaltySeen
  | RoleSeen
  | SideChanged
  | SideShown
  | VoteCast;

export interface Sees {
  evil: number[];
  merlin: number[];
}

export interface ShowSide {
  choice: string;
  type: "show_side";
}

export interface ShowSidePrompt {
  id: number;
  choices: string[];
  type: "show_side";
}

export interface ShowYourTrueNature {
  target: number;
  type: "show_your_true_nature";
}

export interface ShowYourTrueNaturePrompt {
  id: number;
  targets: number[];
  type: "show_your_true_nature";
}

export type Side =
  | "good"
  | "evil";

export interface SideChanged {
  seat: number;
  side: Side;
  type: "side_changed";
}

export interface SideChecked {
  seat: number | null;
  target: number;
  by: Check;
  type: "side_checked";
}

export interface SideShown {
  seat: number;
  side: Side;
  at: number;
  type: "side_shown";
}

export interface TakePlot {
  choice: string;
  type: "take_plot";
}

export interface TakePlotPrompt {
  id: number;
  choices: string[];
  type: "take_plot";
}

export interface TalkReason {
  kind: ReasonKind;
  seat?: number | null;
  quest?: number | null;
  proposal?: number | null;
  other?: number | null;
  role?: Role | null;
}

export interface TeamCancelled {
  rejections: number;
  type: "team_cancelled";
}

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

export interface Trap {
  target: number;
  type: "trap";
}

export interface TrapPrompt {
  id: number;
  targets: number[];
  type: "trap";
}

export interface Typed {
  seat: number;
  text: string;
  heard: Heard[];
  type: "typed";
}

export interface UseExcalibur {
  target: number | null;
  type: "use_excalibur";
}

export interface UseExcaliburPrompt {
  id: number;
  targets: number[];
  may_pass: boolean;
  type: "use_excalibur";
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
  badges: Token[];
  drawn: PlotCard[];
  loyalty: (LoyaltyCard | null)[];
  history: Event[];
  winner: Side | null;
  reason: "assassination" | "quests" | "rejections" | null;
}

export interface Vote {
  approve: boolean;
  type: "vote";
}

export interface VoteCast {
  seat: number;
  approve: boolean;
  at: number;
  type: "vote_cast";
}

export interface VotePrompt {
  id: number;
  approve: boolean[];
  type: "vote";
}

export interface VoteWaived {
  type: "vote_waived";
}

export interface VotedOpenly {
  seat: number;
  approve: boolean;
  type: "voted_openly";
}

export interface VotesCounted {
  count: number;
  approved: boolean;
  type: "votes_counted";
}

export interface VotesShown {
  approvals: number[];
  approved: boolean;
  type: "votes_shown";
}

export interface WeFoundYou {
  target: number | null;
  type: "we_found_you";
}

export interface WeFoundYouPrompt {
  id: number;
  targets: number[];
  may_pass: boolean;
  type: "we_found_you";
}
