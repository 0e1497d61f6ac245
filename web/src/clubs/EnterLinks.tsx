import { useEffect } from "preact/hooks";
import { useObservable } from "../device/observable";
import { go } from "../device/route";
import type { Role } from "../generated/api";
import { useTranslator } from "../i18n";
import { loadProfile, profile } from "../profile/profile";
import { Button } from "../ui/Button";
import { boxRoles } from "./part";

/** For the narrator's page: a way to each of the profile's clubs, with these roles filled in. */
export function EnterLinks({ roles }: { roles: Role[] }) {
  const t = useTranslator();
  const clubs = useObservable(profile)?.clubs.filter(({ deleted }) => !deleted);
  useEffect(() => {
    // The narrator also works with no network.
    loadProfile().catch(() => {});
  }, []);

  function enter(club: string) {
    boxRoles.set(roles);
    go(`/c/${club}/enter`);
  }

  return clubs?.map(({ id, name }) => (
    <Button key={id} icon="pencil" onClick={() => enter(id)}>
      {t("clubs.enter_for", { club: name })}
    </Button>
  ));
}
