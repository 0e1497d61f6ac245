import { useId, useState } from "preact/hooks";
import { go } from "../device/route";
import { lastName } from "../device/tokens";
import { useTranslator } from "../i18n";
import { PageLayout } from "../pages/PageLayout";
import { ensureProfile, loadProfile } from "../profile/profile";
import { LinkButton } from "../ui/Button";
import { RequestState, useRequest } from "../ui/Request";
import { TextForm } from "../ui/TextForm";
import { foundClub } from "./api";
import { ownUtcOffset } from "./session";

/** The profile's clubs, and the form that founds one. */
export function OwnClubs() {
  const t = useTranslator();
  const own = useRequest(loadProfile, []);
  const clubs = own.value?.clubs ?? [];
  return (
    <PageLayout title={t("clubs.title")}>
      <RequestState request={own} />
      {clubs.length > 0 && (
        <div class="panel rows">
          {clubs.map(({ id, name, deleted }) => (
            <LinkButton key={id} look="row" icon="shield" to={`/c/${id}`}>
              <span class="way">
                <bdi>{name}</bdi>
                {deleted && <small>{t("error.club_deleted")}</small>}
              </span>
            </LinkButton>
          ))}
        </div>
      )}
      {own.value !== undefined && <NewClub knownAs={own.value?.name ?? ""} />}
      <p class="hint">{t("club.how_to_join")}</p>
    </PageLayout>
  );
}

function NewClub({ knownAs }: { knownAs: string }) {
  const t = useTranslator();
  const id = useId();
  const [owner, setOwner] = useState(knownAs || lastName.value);
  async function found(name: string) {
    await ensureProfile(owner.trim() || null);
    const club = await foundClub({ name, owner, utc_offset: ownUtcOffset() });
    go(`/c/${club.id}/people`);
  }

  return (
    <section class="panel">
      <h2>{t("club.found")}</h2>
      <p>{t("club.found.about")}</p>
      <div class="field">
        <label for={id}>{t("club.your_name")}</label>
        <input id={id} value={owner} onInput={(event) => setOwner(event.currentTarget.value)} />
      </div>
      <TextForm
        kind="name"
        label={t("club.name")}
        action={t("club.found.do")}
        onSubmit={found}
        primary
      />
    </section>
  );
}
