import { useEffect, useRef } from "preact/hooks";
import { useSecretInLink } from "../device/fragment";
import { tokensFor } from "../device/keyring";
import { useObservable } from "../device/observable";
import { spacedCode } from "../device/route";
import { useTranslator } from "../i18n";
import { ensureProfile, profile } from "../profile/profile";
import { Door, FollowLink, HandBack, Waiting } from "../room/Door";
import { enterRoom } from "../room/enter";
import { RoomShell } from "../room/RoomShell";
import { nameOf, SessionProvider } from "../room/session";
import { type Identity, useConnections } from "../room/useConnections";
import { LinkButton } from "../ui/Button";
import { Plain } from "./Plain";

export function RoomPage({ code, screen }: { code: string; screen: boolean }) {
  const t = useTranslator();
  const tokens = useObservable(tokensFor(code, screen));
  const { identities, refusal } = useConnections(code, tokens, screen);
  const [seatLink, forgetSeatLink] = useSecretInLink("seat");
  const [ownerLink, forgetOwnerLink] = useSecretInLink("owner");
  const members = identities.filter(({ room }, place) => {
    return !room.at_door && identities.findIndex((other) => other.room.you === room.you) === place;
  });
  const [waiting] = members.length === 0 ? identities : [];
  useProfileInRoom(members[0], screen);

  const wasWaiting = useRef(false);
  if (identities.length > 0) {
    wasWaiting.current = waiting !== undefined;
  }

  if (seatLink && !screen) {
    return <FollowLink code={code} secret={seatLink} onDone={forgetSeatLink} />;
  }
  if (ownerLink && !screen) {
    return <HandBack code={code} secret={ownerLink} onDone={forgetOwnerLink} />;
  }
  if (members.length > 0) {
    return (
      <SessionProvider identities={members} screen={screen}>
        <RoomShell />
      </SessionProvider>
    );
  }
  if (waiting) {
    return <Waiting identity={waiting} />;
  }
  if (tokens.length === 0) {
    const reason = wasWaiting.current ? "door.refused" : "error.not_a_member";
    return (
      <Door code={code} screen={screen} turnedAway={refusal === "not_a_member" ? reason : null} />
    );
  }

  const key = `error.${refusal}`;
  const isPassing = refusal === "not_a_member" || refusal === "no_such_room";
  return (
    <Plain title={t("join.title", { code: spacedCode(code) })}>
      {t.has(key) && !isPassing ? (
        <>
          <p class="callout" role="alert">
            {t(key)}
          </p>
          <LinkButton to="/">{t("app.home")}</LinkButton>
        </>
      ) : (
        <p role="status">{t("room.connecting")}</p>
      )}
    </Plain>
  );
}

/**
 * Whoever came in without a profile, by a link or before there were any, gets one now. And whoever
 * was just let back in gets the guests who played on their old phone.
 */
function useProfileInRoom(first: Identity | undefined, screen: boolean): void {
  useEffect(() => {
    if (first) {
      const { code, token } = first.connection;
      ensureProfile(screen ? null : nameOf(first), { typed: false })
        .then(() => (profile.value ? enterRoom(code, { screen }, token) : undefined))
        .catch(() => {});
    }
  }, [first?.connection]);
}
