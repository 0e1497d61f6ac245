import { Crest } from "../art/Crest";
import { Icon, type IconName } from "../art/Icon";
import { keepToken, lastName, recentRooms } from "../device/keyring";
import { useObservable } from "../device/observable";
import { go, readCode, spacedCode } from "../device/route";
import { CODE_LENGTH, MIN_PLAYERS } from "../generated/constants";
import { useTranslator } from "../i18n";
import { createRoom, sendCommand } from "../net/api";
import { Refused } from "../net/types";
import { Button, LinkButton } from "../ui/Button";
import { useTitle } from "../ui/hooks";
import { TextForm } from "../ui/TextForm";
import { TopBar } from "../ui/TopBar";

export function Home() {
  const t = useTranslator();
  useTitle(t("app.name"));
  return (
    <div class="page">
      <TopBar />
      <main class="home">
        <div class="home-title">
          <Crest />
          <h1>{t("app.name")}</h1>
          <p>{t("home.tagline")}</p>
        </div>
        <div class="home-choices">
          <RecentRooms />
          <div class="panel ways">
            {" "}
            <Button look="row" onClick={() => playNow(lastName.value || t("home.newcomer"))}>
              <Way icon="play" title={t("home.play_now")} hint={t("home.play_now.hint")} />
            </Button>
          </div>
          <section class="panel">
            <h2>{t("home.host")}</h2>
            <TextForm
              kind="name"
              label={t("join.name")}
              initial={lastName.value}
              action={t("home.create")}
              onSubmit={host}
              primary
            />
          </section>
          <section class="panel">
            <h2>{t("home.join")}</h2>
            <TextForm
              kind="code"
              label={t("home.code")}
              action={t("home.enter")}
              onSubmit={enter}
            />
          </section>
          <nav class="panel ways" aria-label={t("home.more")}>
            <LinkButton look="row" to="/tv">
              <Way icon="screen" title={t("screen.title")} hint={t("screen.hint")} />
            </LinkButton>
            <LinkButton look="row" to="/one-phone">
              <Way icon="phone" title={t("one_phone.title")} hint={t("one_phone.hint")} />
            </LinkButton>
            <LinkButton look="row" to="/narrator">
              <Way icon="voice" title={t("narrator.title")} hint={t("narrator.hint")} />
            </LinkButton>
            <LinkButton look="row" to="/review">
              <Way icon="target" title={t("review.of_file")} hint={t("review.of_file.hint")} />
            </LinkButton>
          </nav>
        </div>
      </main>
      <footer class="credit">{t("home.credit")}</footer>
    </div>
  );
}

function Way({ icon, title, hint }: { icon: IconName; title: string; hint: string }) {
  return (
    <>
      <Icon name={icon} />
      <span class="way">
        {title}
        <small>{hint}</small>
      </span>
    </>
  );
}

function RecentRooms() {
  const t = useTranslator();
  const codes = useObservable(recentRooms);
  if (codes.length === 0) {
    return null;
  }
  return (
    <section class="panel">
      <h2>{t("home.recent")}</h2>
      <div class="chips">
        {codes.map((code) => (
          <LinkButton key={code} look="chip" to={`/r/${code}`}>
            {spacedCode(code)}
          </LinkButton>
        ))}
      </div>
    </section>
  );
}

async function host(name: string): Promise<void> {
  const { code, token } = await createRoom({ name });
  lastName.set(name);
  keepToken(code, token);
  go(`/r/${code}`);
}

export function checkedCode(typed: string): string {
  const code = readCode(typed);
  if (code.length !== CODE_LENGTH || !/^[A-Z]+$/.test(code)) {
    throw new Refused("no_such_room");
  }
  return code;
}

async function enter(typed: string): Promise<void> {
  go(`/r/${checkedCode(typed)}`);
}

async function playNow(name: string): Promise<void> {
  const { code, token } = await createRoom({ name });
  const bots = Array.from({ length: MIN_PLAYERS - 1 }, () => ({ type: "add_bot" }) as const);
  const preparations = [...bots, { type: "configure", guided: true, coach: true } as const];
  await Promise.all(preparations.map((command) => sendCommand(code, token, command)));
  await sendCommand(code, token, { type: "start" });
  keepToken(code, token);
  go(`/r/${code}`);
}
