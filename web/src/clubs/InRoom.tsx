// What a club adds to the pages of its rooms.
import { useEffect, useMemo } from "preact/hooks";
import { useObservable } from "../device/observable";
import type { DeckScore, Role } from "../generated/api";
import { PLAIN_ROLES } from "../generated/constants";
import { useTranslator } from "../i18n";
import { profile } from "../profile/profile";
import { enterRoom } from "../room/enter";
import { useSession } from "../room/session";
import { LinkButton } from "../ui/Button";
import { useRequest } from "../ui/Request";
import { reportError } from "../ui/Toasts";
import { ClubApi, getRoomClub } from "./api";
import { ownTable, useFollowing } from "./following";
import { POLL_EVERY, usePolling } from "./session";

// With fewer, the share of wins is uncertain by more than about 20 points either way.
const ENOUGH_GAMES = 25;
const LOPSIDED = 0.65;

/** Between games: the way back to the club, and on to the next round's table. */
export function ClubBar({ club }: { club: string }) {
  const t = useTranslator();
  const { code } = useSession().room;
  const own = useObservable(profile)?.clubs.find(({ id, deleted }) => id === club && !deleted);
  const api = useMemo(() => new ClubApi(club), [club]);
  const night = useRequest(() => (own ? api.night() : null), [api, own?.id]);
  const isNightOn = night.value?.began_at !== null;
  usePolling(night, own ? POLL_EVERY * (isNightOn ? 1 : 5) : null);
  useFollowing(club, night.value);
  useNewGuests();
  const table = night.value && ownTable(night.value);
  return (
    own && (
      <div class="club-bar">
        <LinkButton look="quiet" icon="shield" to={`/c/${club}`}>
          <bdi>{own.name}</bdi>
        </LinkButton>
        {table?.room === code && <b>{t("club.table", { number: table.number })}</b>}
      </div>
    )
  );
}

/** The club puts someone with no phone on the host's, which must then fetch their token. */
function useNewGuests(): void {
  const { room, localMembers } = useSession();
  const isLocal = (id: number | null) => localMembers.some(({ room }) => room.you === id);
  const guests = room.members.filter(({ id, carrier }) => isLocal(carrier) && !isLocal(id));
  useEffect(() => {
    if (guests.length > 0) {
      enterRoom(room.code, {}).catch(reportError);
    }
  }, [guests.map(({ id }) => id).join()]);
}

/** An item of the lobby's advice: how the deck on the table has fared in this club. */
export function ClubAdvice() {
  const t = useTranslator();
  const { room, active } = useSession();
  const { code, token } = active.connection;
  const club = useRequest(() => getRoomClub(code, token), [code, token, room.review]).value;
  if (!club) {
    return null;
  }
  const good = club.decks.find((deck) => isSameDeck(deck, room.deck.cards))?.good;
  if (!good) {
    return <li>{t("club.deck.none", { club: club.name })}</li>;
  }
  const share = good.wins / good.of;
  const isLopsided = good.of >= ENOUGH_GAMES && Math.max(share, 1 - share) >= LOPSIDED;
  return (
    <li>
      {t("club.deck.results", { club: club.name, wins: good.wins, count: good.of })}{" "}
      {isLopsided && t(share > 0.5 ? "club.deck.good" : "club.deck.evil")}
    </li>
  );
}

/** An Assassin is a minion who holds the dagger, and some evil player always does. */
function isSameDeck({ players, roles }: DeckScore, cards: Role[]): boolean {
  const plain: Role[] = [...Object.values(PLAIN_ROLES), "assassin"];
  const special = cards.filter((card) => !plain.includes(card));
  const isSameRoles = special.length === roles.length && special.every((r) => roles.includes(r));
  return players === cards.length && isSameRoles;
}
