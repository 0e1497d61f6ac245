import { useTranslator } from "../../i18n";
import { useGame } from "../../room/session";
import { discussionOf } from "../../talk/discussion";
import { phraseOf, useSpeech } from "../../talk/useSpeech";
import { Button } from "../../ui/Button";
import { WholeNames } from "../../ui/WholeNames";
import { namesOf, shortNames } from "../names";

/** The team that the leader has suggested, and one's answer. A bot moves on once all agree. */
export function Suggestion({ team }: { team: number[] }) {
  const t = useTranslator();
  const { game, names } = useGame();
  const { say } = useSpeech();
  const short = shortNames(names);
  const values = { name: short[game.leader] ?? "", names: namesOf(t, short, team) };
  const stance = discussionOf(game).stances.get(game.seat ?? -1);
  return (
    <>
      <p class="team-line">
        <WholeNames text={t("chat.suggested", values)} />
      </p>
      <div key={team.join()} class="either suggestion">
        {(["for_team", "against_team"] as const).map((phrase) => (
          <Button
            key={phrase}
            icon={phrase}
            pressed={stance === phrase}
            irreversible
            repeatable={false}
            onClick={() => stance !== phrase && say(phraseOf(phrase))}
          >
            {t(phrase === "for_team" ? "chat.fine" : "chat.object")}
          </Button>
        ))}
      </div>
    </>
  );
}
