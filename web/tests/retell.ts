// Reads games as JSON, and prints how the client tells them. tests/test_web.py checks the answer.
import { readFileSync } from "node:fs";
import { proposalsOf } from "../src/game/proposals";
import { narrate } from "../src/game/story";
import { translatorFor } from "../src/i18n/translator";

const { language, messages, games } = JSON.parse(readFileSync(0, "utf8"));
const t = translatorFor(language, messages);
const told = games.map(({ names, facts, history }) => ({
  sentences: facts.map((fact) => narrate(fact, names)(t)),
  proposals: proposalsOf(history, names.length),
}));
console.log(JSON.stringify(told));
