// The server names its bots in English: "Kay", and "Kay 2" if that is taken.
import type { Line, Room, Standing, Standings } from "../generated/api";
import type { Translator } from ".";

/** A bot's name in the reader's script, unless it would then read like one of `others`. */
export function botName(t: Translator, name: string, others: string[] = []): string {
  const [stem, ...rest] = name.split(" ");
  const key = `bot_name.${stem}`;
  const translated = t.has(key) ? [t(key), ...rest].join(" ") : name;
  return others.includes(translated) ? name : translated;
}

/** A game's names by seat, with those of the bots in the reader's script. */
export function seatNames(t: Translator, names: string[], bots: boolean[]): string[] {
  return names.map((name, seat) => (bots[seat] ? botName(t, name, names) : name));
}

export function withBotNames(t: Translator, standings: Standings): Standings {
  const taken = standings.players.map(({ name }) => name);
  const renamed = (player: Standing) => {
    return player.bot ? { ...player, name: botName(t, player.name, taken) } : player;
  };
  return { ...standings, players: standings.players.map(renamed) };
}

/** Puts a room's bots into the reader's script. It remembers bots that have left, for the chat. */
export class BotNames {
  private known = new Set<string>();

  translate(t: Translator, room: Room): Room {
    for (const { name, bot } of room.members) {
      bot ? this.known.add(name) : this.known.delete(name);
    }
    const taken = room.members.map(({ name }) => name);
    const shown = (name: string) => (this.known.has(name) ? botName(t, name, taken) : name);
    if ([...this.known].every((name) => shown(name) === name)) {
      return room;
    }

    const renamed = <Named extends { name: string; bot: string | null }>(named: Named) => {
      return named.bot ? { ...named, name: shown(named.name) } : named;
    };
    const renamedLine = (line: Line) => {
      return { ...line, name: shown(line.name), names: line.names?.map(shown) };
    };
    return {
      ...room,
      members: room.members.map(renamed),
      match: room.match && { ...room.match, seats: room.match.seats.map(renamed) },
      chat: room.chat.map(renamedLine),
    };
  }
}
