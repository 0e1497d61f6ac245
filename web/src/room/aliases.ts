// In an anonymous game the server gives each seat an alias, with an id that is no member's.
import type { Line, Member, Motion, Room } from "../generated/api";
import type { Translator } from "../i18n";

export function isAnonymous({ game, match }: Room): boolean {
  return game?.winner === null && Boolean(match?.seats.some(({ alias }) => alias));
}

/** Whether this is one of the members that `withAliases` makes up. */
export function isAlias(room: Room, id: number): boolean {
  const isSeated = room.match?.seats.some(({ member, alias }) => alias && member === id);
  return isAnonymous(room) && Boolean(isSeated) && id !== room.you;
}

/** Whether this member is in one of the seats, though the reader cannot tell which. */
export function isBehindAlias(room: Room, { id, bot }: Member): boolean {
  return isAnonymous(room) && !bot && id !== room.you && room.seating.includes(id);
}

/**
 * The room as the rest of the client expects it. The reader's own alias gets their own id, every
 * other alias becomes a member, and all of them are named in the reader's language.
 */
export function withAliases(t: Translator, stored: Room): Room {
  const translated = (name: string) => aliasName(t, name, stored);
  const room = { ...stored, chat: stored.chat.map((line) => namedLine(t, line, stored)) };
  const { match, motion } = room;
  if (!match?.seats.some(({ alias }) => alias)) {
    return room;
  }
  const isRunning = isAnonymous(room);
  const ownAlias = isRunning ? match.seats[room.game?.seat ?? -1]?.member : undefined;
  const known = (id: number) => (id === ownAlias ? room.you : id);

  const seats = match.seats.map((seat) => {
    const alias = seat.alias && translated(seat.alias);
    const name = isRunning && alias ? alias : seat.name;
    return { ...seat, alias, name, member: seat.member && known(seat.member) };
  });
  const aliases = seats.flatMap(({ member, alias }): Member[] => {
    const isOthers = isRunning && alias && member && member !== room.you;
    return isOthers ? [{ id: member, name: alias, bot: null, screen: false, carrier: null }] : [];
  });
  return {
    ...room,
    match: { ...match, seats },
    members: [...room.members, ...aliases],
    muted: room.muted.map(known),
    motion: motion && withIds(motion, known),
    chat: room.chat.map((line) => (line.member ? { ...line, member: known(line.member) } : line)),
  };
}

/** "Fox" or "Fox 2" in the reader's language. Any other name, or a member's, stays as it is. */
function aliasName(t: Translator, name: string, room: Room): string {
  const [stem, ...rest] = name.split(" ");
  const key = `alias.${stem}`;
  if (!t.has(key) || room.members.some((member) => member.name === name)) {
    return name;
  }
  const translated = [t(key), ...rest].join(" ");
  return room.members.some((member) => member.name === translated) ? name : translated;
}

/** Once its game is over, a line that was said under an alias also says whose it was. */
function namedLine(t: Translator, line: Line, room: Room): Line {
  const isOfAlias = (name: string) => t.has(`alias.${name.split(" ")[0]}`);
  if (![line.name, ...(line.names ?? [])].some(isOfAlias)) {
    return line;
  }
  const speaker = room.members.find(({ id }) => id === line.member)?.name;
  const shown = aliasName(t, line.name, room);
  const isRevealed = speaker && speaker !== line.name && isOfAlias(line.name);
  const names = line.names?.map((name) => aliasName(t, name, room));
  return { ...line, name: isRevealed ? `${speaker} (${shown})` : shown, names };
}

function withIds(motion: Motion, known: (id: number) => number): Motion {
  const { by, voters, yes, no } = motion;
  return {
    ...motion,
    by: known(by),
    voters: voters.map(known),
    yes: yes.map(known),
    no: no.map(known),
  };
}
