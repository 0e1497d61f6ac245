import { useEffect, useMemo } from "preact/hooks";
import { useSecretInLink } from "../device/fragment";
import { useStored } from "../device/storage";
import { useTranslator } from "../i18n";
import { PageLayout } from "../pages/PageLayout";
import { loadProfile } from "../profile/profile";
import { readCode } from "../room/codes";
import { useRequest } from "../ui/Request";
import { ClubApi } from "./api";
import { Closed, HandBack, Invited } from "./Door";
import { MemberPages } from "./MemberPages";
import { Standings } from "./Standings";
import { isShutOut, POLL_EVERY, usePolling } from "./session";
import { Television } from "./Television";

/** Everything under /c/ID. What it shows depends on who this device is to the club. */
export function ClubPage({ id, page }: { id: string; page: string }) {
  const t = useTranslator();
  const [keyInLink, forgetLink] = useSecretInLink("key");
  const [ownerLink, forgetOwnerLink] = useSecretInLink("owner");
  const [keptKey, keepKey] = useStored(`club.${id}.key`, "");
  const key = asKey(keyInLink ?? keptKey);
  const api = useMemo(() => new ClubApi(id, key), [id, key]);
  const request = useRequest(() => api.door(), [api]);
  const door = isShutOut(request.error) ? undefined : request.value;
  usePolling(request, door?.waiting_as ? POLL_EVERY : null);
  useEffect(() => {
    // Its list of clubs changes when an admin lets this device in. The page works without it.
    loadProfile().catch(() => {});
  }, [door?.access]);
  useEffect(() => {
    if (door && keyInLink) {
      keepKey(keyInLink);
    }
  }, [door, keyInLink]);

  if (ownerLink) {
    const onDone = () => {
      forgetOwnerLink();
      request.reload();
    };
    return <HandBack api={api} secret={ownerLink} onDone={onDone} />;
  }
  if (!door || door.deleted) {
    const tryKey = async (typed: string) => {
      await new ClubApi(id, asKey(typed)).door();
      keepKey(typed);
      forgetLink();
    };
    return <Closed api={api} request={request} onKey={tryKey} />;
  }
  if (door.access === "reader") {
    return (
      <PageLayout title={door.name}>
        <Standings api={api} />
        <p class="hint">{t("club.read_only")}</p>
      </PageLayout>
    );
  }
  if (page === "tv") {
    return <Television api={api} door={door} onShutOut={request.reload} />;
  }
  if (door.access === "invited") {
    return <Invited api={api} door={door} onChange={request.reload} />;
  }
  return <MemberPages api={api} page={page} onShutOut={request.reload} />;
}

/** From the key or a whole link. It goes into a header, where only plain letters can. */
function asKey(typed: string): string | undefined {
  return readCode(typed.replace(/.*key=/, "")).replace(/[^A-Z]/g, "") || undefined;
}
