import type { Motion, Room } from "../generated/api";
import { useTranslator, type Words } from "../i18n";
import { Bilingual } from "../ui/Bilingual";
import { Button } from "../ui/Button";
import { Banner } from "./Banner";
import { useModerator } from "./permissions";
import { isRunning, memberOf, nameOf, useSession } from "./session";
import type { LocalMember } from "./useConnections";

const FEWEST_TO_VOUCH = 2;

/** The table's own motion, and the next request that this device has a part in. */
export function Questions() {
  const { room, localMembers } = useSession();
  const moderator = useModerator();
  const motion = room.requests.some(({ id }) => id === room.motion?.id) ? null : room.motion;
  const concernsUs = ({ kind, member, carrier }: Motion) => {
    const isOurs = localMembers.some(({ room }) => room.you === member || room.you === carrier);
    // Everyone sees who waits for their place, since anyone can take over from a host who is away.
    return kind !== "entry" || isOurs || moderator !== undefined || hostIsAway(room);
  };
  const request = room.requests.find((each) => each.id !== motion?.request && concernsUs(each));
  return (
    <>
      {motion && <TableQuestion key={motion.id} motion={motion} />}
      {request?.kind === "seat" && <TableQuestion key={request.id} motion={request} />}
      {request && request.kind !== "seat" && <AtTheDoor key={request.id} request={request} />}
    </>
  );
}

function hostIsAway(room: Room): boolean {
  return room.host === null || room.away.includes(room.host);
}

function TableQuestion({ motion }: { motion: Motion }) {
  const t = useTranslator();
  const { room, localMembers } = useSession();
  const seats = (isRunning(room) && room.match?.seats) || [];
  const holder = seats[motion.seat ?? -1]?.member;
  const players = seats.flatMap(({ member, bot }) => (bot || member === holder ? [] : member));
  const answered = [...motion.yes, ...motion.no];
  const voter = localMembers.find(({ room }) => {
    return players.includes(room.you) && !answered.includes(room.you);
  });
  const objector = localMembers.find(({ room }) => {
    return room.you === motion.by || (room.you === holder && motion.kind !== "replace");
  });

  const isRequest = motion.kind === "seat";
  const present = players.filter((member) => !room.away.includes(member ?? -1));
  if (isRequest && present.length < FEWEST_TO_VOUCH && !objector) {
    return <TooFewToVouch request={motion} voter={voter} />;
  }
  const majority = Math.floor(motion.voters.length / 2) + 1;
  const needed = isRequest ? Math.max(majority, FEWEST_TO_VOUCH) : majority;
  const waitsForAbsent = motion.closes_at !== null && present.length < needed;
  return (
    <Banner
      icon="people"
      buttons={
        voter ? (
          <Answers key={voter.room.you} motion={motion} voter={voter} yes={t("motion.yes")} />
        ) : (
          objector && (
            <Button onClick={() => answer(objector, motion, false)}>{t("app.cancel")}</Button>
          )
        )
      }
    >
      <Bilingual words={questionWords(room, motion)} />{" "}
      <small>
        {waitsForAbsent
          ? t("motion.waits_for_absent")
          : t("motion.count", { yes: motion.yes.length, needed })}
      </small>
    </Banner>
  );
}

/** One person cannot vouch for a new device alone, so the choices are a bot or a new deal. */
function TooFewToVouch({ request, voter }: { request: Motion; voter: LocalMember | undefined }) {
  const t = useTranslator();
  const { room, players } = useSession();
  const moderator = useModerator();
  const asker = players[0] ?? moderator;
  const hasBot = Boolean(room.match?.seats[request.seat ?? -1]?.bot);
  const buttons = asker && (
    <>
      {voter && <Button onClick={() => answer(voter, request, false)}>{t("motion.no")}</Button>}
      {!hasBot && (
        <Button
          irreversible
          onClick={() => asker.connection.send({ type: "ask", motion: "bot", seat: request.seat })}
        >
          {t("request.bot")}
        </Button>
      )}
      {request.member !== null && (
        <Button
          look="primary"
          irreversible
          onClick={() =>
            asker.connection.send({ type: "ask", motion: "redeal", request: request.id })
          }
        >
          {t("request.redeal")}
        </Button>
      )}
    </>
  );
  return (
    <Banner icon="people" buttons={buttons}>
      <Bilingual words={(t) => t("request.too_few", { name: request.name ?? "" })} />
    </Banner>
  );
}

function AtTheDoor({ request }: { request: Motion }) {
  const t = useTranslator();
  const { room, localMembers } = useSession();
  const moderator = useModerator();
  const original = localMembers.find(({ room }) => room.you === request.member);
  const carrier = memberOf(room, request.carrier)?.name;
  const kind = request.kind === "entry" ? "entry" : carrier ? "place_on_device" : "place";
  const words: Words = (t) => {
    return t(`request.${kind}`, {
      name: request.name || t("screen.title"),
      carrier: carrier ?? "",
    });
  };
  const buttons = original ? (
    <Button onClick={() => answer(original, request, false)}>{t("motion.no")}</Button>
  ) : (
    moderator && <Answers motion={request} voter={moderator} yes={t("request.let_in")} />
  );
  return (
    <Banner icon="lock" buttons={buttons}>
      <Bilingual words={words} /> {!buttons && <small>{t("request.host_decides")}</small>}
    </Banner>
  );
}

function Answers({ motion, voter, yes }: { motion: Motion; voter: LocalMember; yes: string }) {
  const t = useTranslator();
  const { localMembers } = useSession();
  return (
    <>
      {localMembers.length > 1 && <bdi>{nameOf(voter)}</bdi>}
      <Button irreversible onClick={() => answer(voter, motion, false)}>
        {t("motion.no")}
      </Button>
      <Button look="primary" irreversible onClick={() => answer(voter, motion, true)}>
        {yes}
      </Button>
    </>
  );
}

function answer(local: LocalMember, motion: Motion, agree: boolean): Promise<void> {
  return local.connection.send({ type: "consent", motion: motion.id, agree });
}

function questionWords(room: Room, motion: Motion): Words {
  const seat = room.match?.seats[motion.seat ?? -1]?.name ?? "";
  const carrier = memberOf(room, motion.carrier)?.name ?? "";
  const askersSeat = room.match?.seats.find(({ member }) => member === motion.by);
  const askerName = (askersSeat ?? memberOf(room, motion.by))?.name;
  return (t) => {
    const asker = askerName || t("screen.title");
    switch (motion.kind) {
      case "redeal":
        return motion.name
          ? t("motion.redeal_for", { name: asker, other: motion.name })
          : t("motion.redeal", { name: asker });
      case "abandon":
      case "bot":
      case "replace":
        return t(`motion.${motion.kind}`, { name: asker, seat });
      default: {
        const kind = carrier ? "seat_on_device" : motion.member ? "seat_back" : "seat";
        return t(`motion.${kind}`, { name: motion.name ?? "", seat, carrier });
      }
    }
  };
}
