import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "../art/Icon";
import type { Motion } from "../generated/room";
import { useTranslator } from "../i18n";
import { Bilingual } from "../ui/Bilingual";
import { Button } from "../ui/Button";
import { isRunning, memberOf, nameOf, useSession } from "./session";

/** Whatever needs attention beside the game itself. */
export function Banners() {
  const t = useTranslator();
  const { room, live, players } = useSession();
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
      {room.motion && <MotionBanner motion={room.motion} />}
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
          {t("notice.bot_stands_in", { name: nameOf(player) })}
        </Banner>
      ))}
    </section>
  );
}

interface BannerProps {
  icon: IconName;
  kind?: string;
  children: ComponentChildren;
  buttons?: ComponentChildren;
}

function Banner({ icon, kind = "", children, buttons }: BannerProps) {
  return (
    <div class={`banner ${kind}`}>
      <Icon name={icon} />
      <p>{children}</p>
      {buttons && <div class="banner-buttons">{buttons}</div>}
    </div>
  );
}

function MotionBanner({ motion }: { motion: Motion }) {
  const t = useTranslator();
  const { room, identities } = useSession();
  const seat = room.match?.seats[motion.seat ?? -1];
  const asker = memberOf(room, motion.by);
  const carrier = memberOf(room, asker?.carrier ?? null);
  const isOwnSeat = asker?.name === seat?.name;
  const seatKind = carrier ? "seat_on_device" : isOwnSeat ? "seat_back" : "seat";
  const kind = motion.kind === "seat" ? seatKind : motion.kind;
  const values = { name: asker?.name ?? "", seat: seat?.name ?? "", carrier: carrier?.name ?? "" };

  const answered = [...motion.yes, ...motion.no];
  const voter = identities.find(({ room }) => {
    return motion.voters.includes(room.you) && !answered.includes(room.you);
  });
  const objector = identities.find(({ room }) => [motion.by, seat?.member].includes(room.you));
  const answer = (agree: boolean) => {
    return (voter ?? objector)?.connection.send({ type: "consent", motion: motion.id, agree });
  };

  const buttons = voter ? (
    <>
      {identities.length > 1 && <bdi>{nameOf(voter)}</bdi>}
      <Button onClick={() => answer(false)}>{t("motion.no")}</Button>
      <Button look="primary" onClick={() => answer(true)}>
        {t("motion.yes")}
      </Button>
    </>
  ) : (
    objector && <Button onClick={() => answer(false)}>{t("app.cancel")}</Button>
  );
  const needed = Math.floor(motion.voters.length / 2) + 1;
  return (
    <Banner icon="people" buttons={buttons}>
      <Bilingual words={(t) => t(`motion.${kind}`, values)} />{" "}
      <small>{t("motion.count", { yes: motion.yes.length, needed })}</small>
    </Banner>
  );
}
