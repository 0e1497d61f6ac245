// Reads games as JSON, and prints how the client tells them. tests/test_web.py checks the answer.
import { readFileSync } from "node:fs";
import { proposalsOf } from "../src/game/proposals";
import { narrate, narrateAt } from "../src/game/story";
import { translatorFor } from "../src/i18n/translator";
import { sightOf } from "../src/rules/traits";

const { language, messages, games } = JSON.parse(readFileSync(0, "utf8"));
const t = translatorFor(language, messages);
const told = games.map(({ names, history, secrets, deck, options }) => ({
  sentences: [
    ...history.map((_, at) => narrateAt(history, at, names)(t)),
    ...secrets.map((secret) => narrate(secret, names)(t)),
  ],
  proposals: proposalsOf(history, names.length),
  sights: deck.map((role) => sightOf(role, options)),
}));
console.log(JSON.stringify(told));
