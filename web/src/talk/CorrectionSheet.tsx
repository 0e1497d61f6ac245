import { useState } from "preact/hooks";
import type { Heard, Typed } from "../generated/api";
import { MAX_HEARD } from "../generated/constants";
import { useTranslator } from "../i18n";
import type { Phrase } from "../net/types";
import { useGame } from "../room/session";
import { Button } from "../ui/Button";
import { Sheet } from "../ui/Sheet";
import { Switch } from "../ui/Switch";
import { PhraseBuilder } from "./PhraseBuilder";
import { useSpeech } from "./useSpeech";

// A missed "not" is the likeliest way to be misheard.
const OPPOSITES: Phrase[][] = [
  ["trust", "suspect"],
  ["for_team", "against_team"],
  ["agree", "disagree"],
  ["saw_good", "saw_evil"],
];

/** Lets a player say what their typed line, at this index of the history, really meant. */
export function CorrectionSheet({ at, onClose }: { at: number; onClose(): void }) {
  const t = useTranslator();
  const { game, send } = useGame();
  const { words } = useSpeech();
  const { text, heard } = game.history[at] as Typed;
  const [keeps, setKeeps] = useState(false);
  const correct = (meant: Heard[]) => send({ type: "correct", at, heard: meant }).then(onClose);
  const replace = (wrong: Heard, ...right: Heard[]) => {
    return correct(heard.flatMap((each) => (each === wrong ? right : each)));
  };

  return (
    <Sheet title={t("chat.correct")} onClose={onClose}>
      <p class="callout">
        <bdi class="typed">{text}</bdi>
      </p>
      <p class="hint">{t("chat.correct.about")}</p>
      {heard.map((each, place) => (
        <div key={place} class="rows">
          {oppositesOf(each).map((other) => (
            <Button key={other.phrase} look="row" icon="swap" onClick={() => replace(each, other)}>
              {t("chat.correct.instead", { phrase: words(other) })}
            </Button>
          ))}
          <Button look="row" icon="cross" onClick={() => replace(each)}>
            {t("chat.correct.remove", { phrase: words(each) })}
          </Button>
        </div>
      ))}
      <details open={heard.length === 0}>
        <summary>{t(heard.length > 0 ? "chat.correct.other" : "chat.say")}</summary>
        {heard.length > 0 && heard.length < MAX_HEARD && (
          <Switch label={t("chat.correct.keep")} on={keeps} onChange={setKeeps} />
        )}
        <PhraseBuilder onBuilt={(meant) => correct(keeps ? [...heard, meant] : [meant])} />
      </details>
    </Sheet>
  );
}

function oppositesOf(heard: Heard): Heard[] {
  const pair = OPPOSITES.find((each) => each.includes(heard.phrase)) ?? [];
  return pair.filter((phrase) => phrase !== heard.phrase).map((phrase) => ({ ...heard, phrase }));
}
