import { clubsPart } from "./clubs/part";
import { useObservable } from "./device/observable";
import { path } from "./device/route";
import { hallPart } from "./hall/part";
import { Home } from "./pages/Home";
import { Narrator } from "./pages/Narrator";
import { NotFound } from "./pages/NotFound";
import { OnePhone } from "./pages/OnePhone";
import { RoomPage } from "./pages/RoomPage";
import { RulesPage } from "./pages/RulesPage";
import { ScreenSetup } from "./pages/ScreenSetup";
import { ProfilePage } from "./profile/ProfilePage";
import { ReviewPage } from "./review/ReviewPage";
import { readCode } from "./room/codes";
import { Lazy } from "./ui/Lazy";
import { Toasts } from "./ui/Toasts";

export function App() {
  return (
    <>
      <Page path={useObservable(path)} />
      <Toasts />
    </>
  );
}

function Page({ path }: { path: string }) {
  const [, page, typed, part = ""] = path.split("/");
  const code = typed && readCode(decoded(typed));
  switch (page) {
    case "r":
      return code ? <RoomPage key={code} code={code} screen={false} /> : <Home />;
    case "tv":
      return code ? <RoomPage key={`tv ${code}`} code={code} screen /> : <ScreenSetup />;
    case "c":
    case "clubs":
      return (
        <Lazy part={clubsPart}>
          {({ ClubPage, OwnClubs }) =>
            code ? <ClubPage key={code} id={code} page={part} /> : <OwnClubs />
          }
        </Lazy>
      );
    case "narrator":
      return <Narrator />;
    case "review":
      return <ReviewPage key={typed} id={typed} />;
    case "hall":
      return <Lazy part={hallPart}>{({ HallPages }) => <HallPages page={typed} />}</Lazy>;
    case "me":
      return <ProfilePage />;
    case "rules":
      return <RulesPage />;
    case "one-phone":
      return <OnePhone />;
    case "":
      return <Home />;
    default:
      return <NotFound />;
  }
}

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}
