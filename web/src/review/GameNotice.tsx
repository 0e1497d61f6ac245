import { announceTurn } from "../device/alerts";
import { useObservable } from "../device/observable";
import { tokensFor } from "../device/tokens";
import { useTranslator } from "../i18n";
import { isRunning } from "../room/session";
import { useConnections } from "../room/useConnections";
import { LinkButton } from "../ui/Button";
import { useChange } from "../ui/hooks";

/** Follows the room at `path`, which the reader came from, and calls them back for a game. */
export function GameNotice({ path }: { path: string }) {
  const t = useTranslator();
  const [, page, code = ""] = path.split("/");
  const screen = page === "tv";
  const tokens = useObservable(tokensFor(code.toUpperCase(), screen));
  const { localMembers } = useConnections(code.toUpperCase(), tokens, screen);
  const running = localMembers.some(({ room }) => isRunning(room));
  useChange(running, () => running && announceTurn());

  return (
    <div class="banners" aria-live="polite">
      {running && (
        <div class="banner">
          <p>{t("review.game_begun")}</p>
          <LinkButton look="primary" to={path}>
            {t("review.to_game")}
          </LinkButton>
        </div>
      )}
    </div>
  );
}
