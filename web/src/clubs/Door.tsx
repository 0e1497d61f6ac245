// What a club shows to someone who is not, or not yet, a member.
import { useState } from "preact/hooks";
import { lastName } from "../device/tokens";
import type { ClubDoor, NamedPlayer, NewClubMember } from "../generated/api";
import { useTranslator } from "../i18n";
import { Refused } from "../net/types";
import { PageLayout } from "../pages/PageLayout";
import { ensureProfile, profile } from "../profile/profile";
import { RecoveryForm } from "../profile/Recovery";
import { Button } from "../ui/Button";
import { type Request, RequestState } from "../ui/Request";
import { Sheet } from "../ui/Sheet";
import { TextForm } from "../ui/TextForm";
import { errorWords } from "../ui/Toasts";
import type { ClubApi } from "./api";
import { folded, NamePicker } from "./NamePicker";
import { byName, isShutOut } from "./session";

interface ClosedProps {
  api: ClubApi;
  request: Request<ClubDoor>;
  onKey(typed: string): Promise<void>;
}

/** The club is loading, deleted or unknown, or this device has no key to it. */
export function Closed({ api, request, onKey }: ClosedProps) {
  const t = useTranslator();
  const { value: door, error } = request;
  const isLocked = isShutOut(error) && error instanceof Refused && error.code !== "no_such_club";
  return (
    <PageLayout title={door?.name ?? t("clubs.title")} crest>
      {isShutOut(error) || door?.deleted ? (
        <p class="callout" role="alert">
          {errorWords(error ?? new Refused("club_deleted"))(t)}
        </p>
      ) : (
        <RequestState request={request} />
      )}
      {door?.may_restore && (
        <Button look="primary" onClick={() => api.send({ type: "restore" }).then(request.reload)}>
          {t("club.restore")}
        </Button>
      )}
      {isLocked && (
        <>
          <section class="panel">
            <TextForm kind="code" label={t("club.key")} action={t("app.next")} onSubmit={onKey} />
          </section>
          <Recover onSignedIn={request.reload} />
        </>
      )}
    </PageLayout>
  );
}

function Recover({ onSignedIn }: { onSignedIn(): void }) {
  const t = useTranslator();
  return (
    <details>
      <summary>{t("recovery.have")}</summary>
      <RecoveryForm onSignedIn={onSignedIn} />
    </details>
  );
}

interface InvitedProps {
  api: ClubApi;
  door: ClubDoor;
  onChange(): void;
}

export function Invited({ api, door, onChange }: InvitedProps) {
  const t = useTranslator();
  const [picked, setPicked] = useState<NamedPlayer | null>(null);

  async function join(name: string, member: NewClubMember) {
    await ensureProfile(name);
    await api.join(member);
    setPicked(null);
    onChange();
  }

  async function joinAs(name: string) {
    const namesake = door.names.find((each) => folded(each.name) === folded(name));
    if (namesake) {
      setPicked(namesake);
    } else if (name.trim()) {
      await join(name, { name });
    } else {
      throw new Refused("name_empty");
    }
  }

  return (
    <PageLayout title={door.name} crest>
      {door.waiting_as && (
        <p class="callout" role="status">
          {t("club.waiting_as", { name: door.waiting_as })}
        </p>
      )}
      {door.you ? (
        <Button look="primary" onClick={() => join(door.you ?? "", {})}>
          {t("club.join_as", { name: door.you })}
        </Button>
      ) : (
        <section class="panel">
          <TextForm
            kind="name"
            label={t("join.name")}
            initial={lastName.value || profile.value?.name}
            action={t("club.join")}
            onSubmit={joinAs}
            primary
          />
        </section>
      )}
      <section class="panel">
        <h2>{t("door.been_here")}</h2>
        <NamePicker<NamedPlayer> players={byName(t, door.names)} onPick={setPicked} />
      </section>
      <Recover onSignedIn={onChange} />
      {picked && (
        <Sheet title={picked.name} onClose={() => setPicked(null)}>
          <p>{t(picked.is_unclaimed ? "club.claim.free" : "club.claim.held")}</p>
          <Button look="primary" onClick={() => join(picked.name, { player: picked.id })}>
            {t("club.join_as", { name: picked.name })}
          </Button>
          <Button onClick={() => setPicked(null)}>{t("club.not_me")}</Button>
        </Sheet>
      )}
    </PageLayout>
  );
}

interface HandBackProps {
  api: ClubApi;
  secret: string;
  onDone(): void;
}

/** Where the link that `avalon hand-back` prints leads. It works once, so it waits for a tap. */
export function HandBack({ api, secret, onDone }: HandBackProps) {
  const t = useTranslator();
  async function take() {
    await ensureProfile(null);
    await api.join({ hand_back: secret });
    onDone();
  }

  return (
    <PageLayout title={t("clubs.title")} crest>
      <p>{t("club.hand_back")}</p>
      <Button look="primary" onClick={take}>
        {t("club.hand_back.take")}
      </Button>
    </PageLayout>
  );
}
