import { useState } from "preact/hooks";
import type { Heard, TalkReason, View } from "../generated/api";
import { useTranslator } from "../i18n";
import { useGame } from "../room/session";
import { Button } from "../ui/Button";
import { Sheet } from "../ui/Sheet";
import { discussionOf } from "./discussion";
import { isTalk } from "./lines";
import { PhraseBuilder } from "./PhraseBuilder";
import { ReasonPicker } from "./ReasonPicker";
import { phraseOf, useSpeech } from "./useSpeech";

interface QuickPhrasesProps {
  /** The seat to speak about. With none, the phrases are about the team and oneself. */
  about?: number;
  onSaid(): void;
}

/** The likeliest things to say, each a single tap. The rest are folded away beneath. */
export function QuickPhrases({ about, onSaid }: QuickPhrasesProps) {
  const t = useTranslator();
  const { game } = useGame();
  const { canSpeak, isLegal, words, say } = useSpeech();
  const [reason, setReason] = useState<TalkReason | null>(null);
  // Fixed when the sheet opens, so that no button changes under a finger as others speak.
  const [offered] = useState(() => likelyPhrases(game, about).filter(isLegal));
  if (!canSpeak) {
    return null;
  }
  return (
    <>
      <div class="quick-phrases">
        {offered.map((said) => (
          <Button key={said.phrase} onClick={() => say(said, reason).then(onSaid)}>
            {words(said)}
          </Button>
        ))}
      </div>
      <div>
        <ReasonPicker about={about} chosen={reason} onChoose={setReason} />
        <details>
          <summary>{t("chat.more")}</summary>
          <PhraseBuilder takesReason onBuilt={(said, why) => say(said, why).then(onSaid)} />
        </details>
      </div>
    </>
  );
}

export function SaySheet({ onClose }: { onClose(): void }) {
  const t = useTranslator();
  return (
    <Sheet title={t("chat.say")} onClose={onClose}>
      <QuickPhrases onSaid={onClose} />
    </Sheet>
  );
}

/** The choice goes by public facts alone, so a neighbour learns nothing from seeing it. */
function likelyPhrases(game: View, about: number | undefined): Heard[] {
  const own = game.seat ?? -1;
  const team = game.phase === "vote" ? game.team : discussionOf(game).suggested;
  const onTheTeam = team ? [phraseOf("for_team"), phraseOf("against_team")] : [];
  if (about === undefined || about === own) {
    const aboutMe = [phraseOf("i_am_good"), phraseOf("team", own)];
    return [...onTheTeam, ...aboutMe, phraseOf("whom"), phraseOf("unsure")];
  }

  const phrases = [phraseOf("trust", about), phraseOf("suspect", about), ...onTheTeam];
  phrases.push(phraseOf("why", about), phraseOf("whom", about));
  if (game.history.some((event) => isTalk(event) && event.seat === about)) {
    phrases.push(phraseOf("agree", about), phraseOf("disagree", about));
  }
  if (team?.includes(about) && !team.includes(own)) {
    phrases.push(phraseOf("swap", about, own));
  } else if (game.phase === "propose" && !team?.includes(about)) {
    phrases.push(phraseOf("team", about));
  }
  if (game.phase === "assassinate") {
    phrases.unshift(phraseOf("merlin", about));
  }
  return [...phrases, phraseOf("saw_good", about), phraseOf("saw_evil", about)];
}
