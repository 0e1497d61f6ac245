import assert from "node:assert/strict";
import { test } from "node:test";
import { citationOf, discussionOf } from "../src/talk/discussion";
import { placeBeside } from "../src/talk/placement";

const said = (seat, phrase, seats = [], reason = undefined) => {
  return { type: "said", seat, phrase, seats, role: null, reason };
};
const typed = (seat, phrase, seats = []) => {
  return { type: "typed", seat, text: "…", heard: [{ phrase, seats, role: null }] };
};
const proposed = (leader, quest) => ({ type: "team_proposed", leader, quest, team: [0, 1] });
const votes = (approved) => ({ type: "votes_shown", approvals: [0, 1], approved });

test("a new suggestion clears what was said of the last one", () => {
  const history = [
    said(0, "team", [0, 1]),
    said(1, "for_team"),
    said(0, "team", [0, 2]),
    typed(2, "against_team"),
    said(3, "team", [3, 4]),
  ];
  const { suggested, stances, lastSpeaker } = discussionOf({
    history,
    phase: "propose",
    leader: 0,
  });
  assert.deepEqual(suggested, [0, 2]);
  assert.deepEqual([...stances], [[2, "against_team"]]);
  assert.equal(lastSpeaker, 3);
});

test("what was said before a team was proposed is not a stance on it", () => {
  const history = [said(1, "for_team"), proposed(0, 1), said(2, "for_team")];
  const { suggested, stances } = discussionOf({ history, phase: "vote", leader: 0 });
  assert.equal(suggested, null);
  assert.deepEqual([...stances.keys()], [2]);
});

test("a reason points at its quest, its vote or its remark", () => {
  const history = [
    ...[proposed(0, 1), said(3, "for_team"), votes(false)],
    ...[proposed(1, 1), votes(true), { type: "quest_ended", quest: 1 }],
    ...[typed(3, "trust", [1]), proposed(2, 2)],
  ];
  const cite = (reason) => citationOf([...history, said(4, "suspect", [1], reason)], 8);
  const failed = { kind: "on_failed_quest", seat: 1, quest: 1 };
  assert.deepEqual(cite(failed), { events: [3, 4, 5], proposal: 1 });
  assert.deepEqual(cite({ kind: "rejected", seat: 3, proposal: 1 }).events, [0, 2]);
  assert.deepEqual(cite({ kind: "voted_against_word", seat: 3, proposal: 1 }).events, [0, 1, 2]);
  assert.deepEqual(cite({ kind: "vouched", seat: 3, other: 1 }), { events: [6] });
  assert.equal(cite({ kind: "hunch" }), undefined);
});

test("a bubble goes towards the middle, round what is in the way, or nowhere", () => {
  const table = { left: 0, top: 0, right: 400, bottom: 400 };
  const seat = { left: 180, top: 340, right: 220, bottom: 400 };
  const size = { width: 100, height: 30 };
  const track = { left: 0, top: 100, right: 400, bottom: 330 };
  assert.equal(placeBeside(seat, size, table, [seat]).side, "above");
  assert.equal(placeBeside(seat, size, table, [seat, track]).side, "left");
  assert.equal(placeBeside(seat, size, table, [table]), undefined);
});
