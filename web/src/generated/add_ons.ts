// Written by scripts/generate.py. Change the Python side and run that again.

import type { Options, Role } from "./api";

export const PRESETS: Record<"sword" | "intrigue" | "lovers" | "two_knights" | "masks" | "sorcery" | "rogues" | "messengers" | "delusions", { fewest: number; roles: Role[]; options: Partial<Options> }> = {
  "sword": {"fewest": 5, "roles": ["merlin", "percival", "assassin", "morgana"], "options": {"excalibur": true}},
  "intrigue": {"fewest": 5, "roles": ["merlin", "percival", "assassin", "morgana"], "options": {"plot": true}},
  "lovers": {"fewest": 6, "roles": ["merlin", "assassin", "mordred", "tristan", "isolde"], "options": {}},
  "two_knights": {"fewest": 7, "roles": ["merlin", "percival", "assassin", "morgana", "good_lancelot", "evil_lancelot"], "options": {}},
  "masks": {"fewest": 7, "roles": ["merlin", "assassin", "cleric", "troublemaker", "trickster"], "options": {"lady": true}},
  "sorcery": {"fewest": 7, "roles": ["merlin", "percival", "assassin", "morgana", "good_sorcerer", "evil_sorcerer"], "options": {}},
  "rogues": {"fewest": 6, "roles": ["merlin", "assassin", "good_rogue", "evil_rogue"], "options": {}},
  "messengers": {"fewest": 7, "roles": ["merlin", "assassin", "senior_messenger", "junior_messenger", "evil_messenger"], "options": {}},
  "delusions": {"fewest": 7, "roles": ["merlin", "percival", "assassin", "morgana", "melron", "moregano"], "options": {"ref_of_the_rain": true}},
};

export const SOURCES = {
  "good_lancelot": "big_box",
  "evil_lancelot": "big_box",
  "cleric": "big_box",
  "troublemaker": "big_box",
  "untrustworthy_servant": "big_box",
  "tristan": "fans",
  "isolde": "fans",
  "trickster": "big_box",
  "lunatic": "big_box",
  "brute": "big_box",
  "revealer": "big_box",
  "wraith": "avalon_game",
  "good_sorcerer": "big_box",
  "evil_sorcerer": "big_box",
  "good_rogue": "big_box",
  "evil_rogue": "big_box",
  "senior_messenger": "big_box",
  "junior_messenger": "big_box",
  "evil_messenger": "big_box",
  "merlin_pure": "avalon_game",
  "guinevere": "avalon_game",
  "witch": "avalon_game",
  "hitberon": "proavalon",
  "melron": "proavalon",
  "moregano": "proavalon",
  "mordred_assassin": "proavalon",
  "excalibur": "big_box",
  "trapper": "big_box",
  "plot": "big_box",
  "lancelot": "big_box",
  "no_fifth_vote": "house_rule",
  "show_evil": "house_rule",
  "secret_votes": "house_rule",
  "hidden_sorcerer": "big_box",
  "senior_sees_junior": "big_box",
  "lady_of_the_sea": "avalon_game",
  "ref_of_the_rain": "proavalon",
  "sire_of_the_sea": "proavalon",
} as const;

export const CHECK_ROLES: Role[] = ["cleric", "troublemaker", "trickster", "witch"];

export const REFEREED_ROLES: Role[] = ["merlin_pure", "witch", "melron", "moregano"];
