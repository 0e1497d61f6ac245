import { useEffect, useState } from "preact/hooks";
import { keepToken, lastName, tokensFor } from "../device/keyring";
import { useObservable } from "../device/observable";
import { go, spacedCode } from "../device/route";
import { useTranslator, type Words } from "../i18n";
import { joinRoom } from "../net/api";
import { JoinForm } from "../room/JoinForm";
import { RoomShell } from "../room/RoomShell";
import { SessionProvider } from "../room/session";
import { useConnections } from "../room/useConnections";
import { Button, LinkButton } from "../ui/Button";
import { errorWords } from "../ui/Toasts";
import { Plain } from "./Plain";

export function RoomPage({ code, screen }: { code: string; screen: boolean }) {
  const t = useTranslator();
  const tokens = useObservable(tokensFor(code, screen));
  const { identities, refusal } = useConnections(code, tokens, screen);
  const [link, forgetLink] = usePrivateLink();
  const title = t("join.title", { code: spacedCode(code) });

  if (link && !screen) {
    return <FollowLink code={code} link={link} onDone={forgetLink} />;
  }
  if (identities.length > 0) {
    return (
      <SessionProvider identities={identities} screen={screen}>
        <RoomShell />
      </SessionProvider>
    );
  }

  const key = `error.${refusal}`;
  const reason = t.has(key) && (
    <p class="callout" role="alert">
      {t(key)}
    </p>
  );
  if (tokens.length > 0 || refusal === "no_such_room") {
    return (
      <Plain title={title}>
        {reason || <p role="status">{t("room.connecting")}</p>}
        {reason && <LinkButton to="/">{t("app.home")}</LinkButton>}
      </Plain>
    );
  }
  return (
    <Plain title={title} crest>
      {reason}
      {screen ? (
        <JoinAsScreen code={code} atOnce={refusal === null} />
      ) : (
        <section class="panel">
          <JoinForm code={code} initial={lastName.value} action={t("join.sit")} />
        </section>
      )}
    </Plain>
  );
}

/** The secret is in the fragment, which no server or proxy is ever sent. */
function usePrivateLink(): [string | null, () => void] {
  const read = () => new URLSearchParams(location.hash.slice(1)).get("seat");
  const [link, setLink] = useState(read);
  useEffect(() => {
    const follow = () => setLink(read());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  });
  const forget = () => {
    go(location.pathname, { replace: true });
    setLink(null);
  };
  return [link, forget];
}

/** It waits for a tap, because chat apps open links to preview them, and this one works once. */
function FollowLink({ code, link, onDone }: { code: string; link: string; onDone(): void }) {
  const t = useTranslator();
  async function follow() {
    keepToken(code, await joinRoom(code, { link }, tokensFor(code).value[0]));
    onDone();
  }

  return (
    <Plain title={t("move.arrive")}>
      <p>{t("move.arrive.about")}</p>
      <Button look="primary" onClick={follow}>
        {t("move.confirm")}
      </Button>
      <Button onClick={onDone}>{t("app.cancel")}</Button>
    </Plain>
  );
}

function JoinAsScreen({ code, atOnce }: { code: string; atOnce: boolean }) {
  const t = useTranslator();
  const [problem, setProblem] = useState<{ words: Words } | null>(null);

  async function join() {
    try {
      keepToken(code, await joinRoom(code, { screen: true }, tokensFor(code).value[0]), true);
    } catch (error) {
      setProblem({ words: errorWords(error) });
    }
  }

  useEffect(() => {
    if (atOnce) {
      join();
    }
  }, []);

  if (atOnce && !problem) {
    return <p role="status">{t("room.connecting")}</p>;
  }
  return (
    <>
      <p role="alert">{problem?.words(t)}</p>
      <Button onClick={join}>{t("screen.show")}</Button>
    </>
  );
}
