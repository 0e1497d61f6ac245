// Written by scripts/generate.py. Change the Python side and run that again.

import type { Options, Role, Side } from "./game";

export const ROLES: Role[] = [
  "merlin",
  "percival",
  "servant",
  "assassin",
  "morgana",
  "mordred",
  "oberon",
  "minion",
];

export const SIDE_OF: Record<Role, Side> = {
  "merlin": "good",
  "percival": "good",
  "servant": "good",
  "assassin": "evil",
  "morgana": "evil",
  "mordred": "evil",
  "oberon": "evil",
  "minion": "evil",
};

export const PLAIN_ROLES: Record<Side, Role> = {"good": "servant", "evil": "minion"};

export const DEFAULT_ROLES: Role[] = ["merlin", "assassin"];

export const RECOMMENDED_ROLES: Record<number, Role[]> = {
  "5": ["merlin", "percival", "assassin", "morgana"],
  "6": ["merlin", "percival", "assassin", "morgana"],
  "7": ["merlin", "percival", "assassin", "morgana", "oberon"],
  "8": ["merlin", "percival", "assassin", "morgana"],
  "9": ["merlin", "percival", "assassin", "morgana", "mordred"],
  "10": ["merlin", "percival", "assassin", "morgana", "mordred", "oberon"],
};

export const HELPS: Partial<Record<Role, Side>> = {
  "percival": "good",
  "oberon": "good",
  "morgana": "evil",
  "mordred": "evil",
};

export const SIGHT: Record<Role, { evil: Role[]; merlin: Role[] }> = {
  "merlin": {"evil": ["assassin", "morgana", "oberon", "minion"], "merlin": []},
  "percival": {"evil": [], "merlin": ["merlin", "morgana"]},
  "servant": {"evil": [], "merlin": []},
  "assassin": {"evil": ["assassin", "morgana", "mordred", "minion"], "merlin": []},
  "morgana": {"evil": ["assassin", "morgana", "mordred", "minion"], "merlin": []},
  "mordred": {"evil": ["assassin", "morgana", "mordred", "minion"], "merlin": []},
  "oberon": {"evil": [], "merlin": []},
  "minion": {"evil": ["assassin", "morgana", "mordred", "minion"], "merlin": []},
};

export const OPTIONS: (keyof Options)[] = ["lady", "targeting"];

export const MIN_PLAYERS: number = 5;

export const MAX_PLAYERS: number = 10;

export const MAX_REJECTIONS: number = 5;

export const QUESTS_TO_WIN: number = 3;

export const EVIL_COUNT: Record<number, number> = {"5": 2, "6": 2, "7": 3, "8": 3, "9": 3, "10": 4};

export const TEAM_SIZES: Record<number, number[]> = {
  "5": [2, 3, 2, 3, 3],
  "6": [2, 3, 4, 3, 4],
  "7": [2, 3, 3, 4, 4],
  "8": [3, 4, 4, 5, 5],
  "9": [3, 4, 4, 5, 5],
  "10": [3, 4, 4, 5, 5],
};

export const FAILS_NEEDED: Record<number, number[]> = {
  "5": [1, 1, 1, 1, 1],
  "6": [1, 1, 1, 1, 1],
  "7": [1, 1, 1, 2, 1],
  "8": [1, 1, 1, 2, 1],
  "9": [1, 1, 1, 2, 1],
  "10": [1, 1, 1, 2, 1],
};

export const CALLS: { key: string; needs: Role[]; unless: Role[] }[] = [
  {"key": "sleep", "needs": [], "unless": []},
  {"key": "evil_look", "needs": [], "unless": ["oberon"]},
  {"key": "evil_look_but_oberon", "needs": ["oberon"], "unless": []},
  {"key": "evil_sleep", "needs": [], "unless": []},
  {"key": "evil_thumbs", "needs": ["merlin"], "unless": ["mordred"]},
  {"key": "evil_thumbs_but_mordred", "needs": ["merlin", "mordred"], "unless": []},
  {"key": "merlin_look", "needs": ["merlin"], "unless": []},
  {"key": "merlin_sleep", "needs": ["merlin"], "unless": []},
  {"key": "merlin_thumb", "needs": ["percival", "merlin"], "unless": ["morgana"]},
  {"key": "merlin_morgana_thumbs", "needs": ["percival", "merlin", "morgana"], "unless": []},
  {"key": "morgana_thumb", "needs": ["percival", "morgana"], "unless": ["merlin"]},
  {"key": "percival_look", "needs": ["percival"], "unless": []},
  {"key": "percival_sleep", "needs": ["percival"], "unless": []},
  {"key": "wake", "needs": [], "unless": []},
];

export const CODE_LENGTH: number = 6;

export const MAX_NAME: number = 24;

export const MAX_CHAT: number = 500;

export const BOTS = ["random", "logic", "naive"] as const;

export const DEFAULT_BOT = "logic" as const;

export const LANGUAGES = ["en", "ko", "ja", "zh-Hans", "zh-Hant"] as const;
