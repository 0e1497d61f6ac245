import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { Icon } from "../art/Icon";
import { go } from "../device/route";
import type { ClubView, NightView } from "../generated/api";
import { useTranslator } from "../i18n";
import { PageLayout } from "../pages/PageLayout";
import { LinkButton } from "../ui/Button";
import { RequestState, useRequest } from "../ui/Request";
import { reportError } from "../ui/Toasts";
import type { ClubApi } from "./api";
import { useFollowing } from "./following";
import { Games } from "./games/Games";
import { NewResult } from "./games/ResultForm";
import { ImportPage } from "./importing/ImportPage";
import { Claims, People } from "./people/People";
import { Standings } from "./Standings";
import { ClubContext, type ClubSession, isShutOut, useClub, usePolling } from "./session";
import { Settings } from "./settings/Settings";
import { Tonight } from "./tonight/Tonight";

const TABS = [
  { page: "tonight", icon: "clock" },
  { page: "ladder", icon: "crown" },
  { page: "games", icon: "card" },
  { page: "people", icon: "people" },
  { page: "more", icon: "menu" },
] as const;

// Nobody is taken to their table in the middle of one of these.
const FORMS = ["enter", "import"];

interface MemberPagesProps {
  api: ClubApi;
  page: string;
  onShutOut(): void;
}

export function MemberPages({ api, page, onShutOut }: MemberPagesProps) {
  const t = useTranslator();
  const { request, session } = useClubSession(api);
  useFollowing(api.id, FORMS.includes(page) ? undefined : session?.night);
  useEffect(() => {
    if (isShutOut(request.error)) {
      onShutOut();
    }
  }, [request.error]);

  return (
    <PageLayout title={session?.club.name ?? t("clubs.title")}>
      {session && (
        <ClubContext.Provider value={session}>
          <Tabs page={page || "tonight"} />
          {["", "tonight", "people"].includes(page) && <Claims />}
          <Page page={page} />
        </ClubContext.Provider>
      )}
      <div class="club-status">
        <RequestState request={request} />
      </div>
    </PageLayout>
  );
}

interface Loaded {
  club: ClubView;
  night: NightView;
}

/** The night is polled, and its revision says when the rest of the club must be loaded again. */
function useClubSession(api: ClubApi) {
  const [loaded, setLoaded] = useState<Loaded>();
  const latest = useRef<Loaded | null>(null);
  async function refresh() {
    const night = await api.night();
    const known = latest.current;
    const club = known?.night.revision === night.revision ? known.club : await api.club();
    // A slow poll must not put back what a command has since changed.
    if (night.revision >= (latest.current?.night.revision ?? 0)) {
      latest.current = { club, night };
      setLoaded(latest.current);
    }
  }

  const request = useRequest(() => refresh().then(() => true), [api]);
  usePolling(request);
  const players = useMemo(() => {
    return new Map(loaded?.club.players.map((player) => [player.id, player]));
  }, [loaded?.club]);

  const session: ClubSession | undefined = loaded && {
    ...loaded,
    api,
    isAdmin: loaded.club.rank !== "member",
    nameOf: (id) => players.get(players.get(id)?.merged_into ?? id)?.name ?? "?",
    refresh,
    async send(command) {
      await api.send(command);
      // The command is done whatever happens here, and the next poll says what went wrong.
      await refresh().catch(request.reload);
    },
  };
  return { request, session };
}

function Tabs({ page }: { page: string }) {
  const t = useTranslator();
  const { club } = useClub();
  return (
    <nav class="club-tabs">
      {TABS.map((tab) => (
        <div key={tab.page} aria-current={tab.page === page ? "page" : undefined}>
          <LinkButton look="quiet" to={`/c/${club.id}/${tab.page}`}>
            <Icon name={tab.icon} />
            {t(`club.tab.${tab.page}`)}
          </LinkButton>
        </div>
      ))}
    </nav>
  );
}

function Page({ page }: { page: string }) {
  const { api, club, night, isAdmin } = useClub();
  switch (page) {
    case "checkin":
      return <CheckIn />;
    case "ladder":
      return <Standings api={api} you={club.you} revision={night.revision} />;
    case "games":
      return <Games />;
    case "enter":
      return <NewResult />;
    case "import":
      return isAdmin ? <ImportPage /> : <Games />;
    case "people":
      return <People />;
    case "more":
      return <Settings />;
    default:
      return <Tonight />;
  }
}

/** Where the night's QR code leads. */
function CheckIn() {
  const t = useTranslator();
  const { club, send } = useClub();
  useEffect(() => {
    const showTonight = () => go(`/c/${club.id}`, { replace: true });
    send({ type: "check_in" }).catch(reportError).then(showTonight);
  }, []);
  return <p role="status">{t("request.working")}</p>;
}
