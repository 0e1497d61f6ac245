import { clubsPart } from "../clubs/part";
import { useTranslator } from "../i18n";
import { Button } from "../ui/Button";
import { Lazy } from "../ui/Lazy";
import { Banner } from "./Banner";
import { Questions } from "./Questions";
import { isRunning, useSession } from "./session";

/** Whatever needs attention beside the game itself. */
export function Banners() {
  const t = useTranslator();
  const { live, players, room, screen } = useSession();
  const club = !isRunning(room) && !screen && room.club;
  const stoodInFor = players.filter(({ room }) => {
    return isRunning(room) && room.match?.seats[room.game?.seat ?? -1]?.bot;
  });
  return (
    <section class="banners" aria-live="polite" aria-label={t("room.notices")}>
      {!live && (
        <Banner icon="warning" kind="offline">
          {t("room.reconnecting")}
        </Banner>
      )}
      {club && (
        <Lazy part={clubsPart} quiet>
          {({ ClubBar }) => <ClubBar club={club} />}
        </Lazy>
      )}
      <Questions />
      {stoodInFor.map((player) => (
        <Banner
          key={player.room.you}
          icon="bot"
          buttons={
            <Button onClick={() => player.connection.send({ type: "resume" })}>
              {t("room.resume")}
            </Button>
          }
        >
          {t("notice.bot_stands_in", {
            name: player.room.match?.seats[player.room.game?.seat ?? -1]?.name ?? "",
          })}
        </Banner>
      ))}
    </section>
  );
}
