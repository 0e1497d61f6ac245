// Written by scripts/generate.py. Change the Python side and run that again.

import type add_ons from "../../../src/avalon/text/messages/en/add_ons.json";
import type chat from "../../../src/avalon/text/messages/en/chat.json";
import type clubs from "../../../src/avalon/text/messages/en/clubs.json";
import type errors from "../../../src/avalon/text/messages/en/errors.json";
import type game from "../../../src/avalon/text/messages/en/game.json";
import type hall from "../../../src/avalon/text/messages/en/hall.json";
import type ladder from "../../../src/avalon/text/messages/en/ladder.json";
import type night from "../../../src/avalon/text/messages/en/night.json";
import type pages from "../../../src/avalon/text/messages/en/pages.json";
import type people from "../../../src/avalon/text/messages/en/people.json";
import type review from "../../../src/avalon/text/messages/en/review.json";
import type room from "../../../src/avalon/text/messages/en/room.json";
import type rules from "../../../src/avalon/text/messages/en/rules.json";
import type sheet from "../../../src/avalon/text/messages/en/sheet.json";
import type story from "../../../src/avalon/text/messages/en/story.json";
import type talk from "../../../src/avalon/text/messages/en/talk.json";
import type terms from "../../../src/avalon/text/messages/en/terms.json";

export type MessageKey =
  | keyof typeof add_ons
  | keyof typeof chat
  | keyof typeof clubs
  | keyof typeof errors
  | keyof typeof game
  | keyof typeof hall
  | keyof typeof ladder
  | keyof typeof night
  | keyof typeof pages
  | keyof typeof people
  | keyof typeof review
  | keyof typeof room
  | keyof typeof rules
  | keyof typeof sheet
  | keyof typeof story
  | keyof typeof talk
  | keyof typeof terms;
