"""What an anonymous game allows, and how it ends. `avalon.rooms.aliases` has the idea."""

from msgspec.structs import replace

from avalon.rooms.commands.base import Command, Context, notice
from avalon.rooms.commands.members import departure
from avalon.rooms.commands.moderation import Ban, Mute
from avalon.rooms.commands.motions import Ask, CloseMotion
from avalon.rooms.commands.profiles import forgetting
from avalon.rooms.facts import Fact, after
from avalon.rooms.facts.anonymous import AliasesRevealed
from avalon.rooms.facts.game import Abandoned
from avalon.rooms.refusal import RefusedError
from avalon.rooms.room import Room


def require_anonymity(command: Command, room: Room) -> None:
    """Refuse what would be seen to happen both to a member and at their seat."""
    match command:
        case Ask(motion="seat" | "replace"):
            raise RefusedError("anonymous_game")
        case Mute(member=member_id) if room.alias_of(member_id):
            raise RefusedError("anonymous_game")
        case Ban(member=member_id) if any(member_id in (a.id, a.member) for a in room.aliases):
            raise RefusedError("anonymous_game")


def hiding_presence(command: Command, room: Room, context: Context) -> Context:
    """As members, all the players count as present for as long as any of them is.

    Otherwise taking over from an absent host, say, would show whose seat has fallen silent. Motions
    are about seats and not members, so they still go by who is really there.
    """
    is_gone = context.is_gone
    if isinstance(command, Ask | CloseMotion) or all(is_gone(a.member) for a in room.aliases):
        return context
    return context._replace(is_gone=lambda member: not room.alias_of(member) and is_gone(member))


def ending_anonymity(room: Room, context: Context) -> list[Fact]:
    """Once the game is over, say who was who, and let go those who left meanwhile."""
    with_keys = {keys.member for keys in room.keys if not keys.dormant}
    left = {each.member for each in room.aliases if each.has_left and each.member not in with_keys}
    facts: list[Fact] = []
    if room.running:
        if any(not member.bot and member.id not in left for member in room.members):
            return []
        facts = [Abandoned(), notice("game_abandoned")]
    facts.append(AliasesRevealed())
    for alias in room.aliases:
        current = after(room, facts, context.now)
        person = current.person(alias.member)
        if alias.is_deleted and person:
            facts += forgetting(current, replace(person, admission=None), context)
        elif alias.member in left:
            facts += departure(current, alias.member, context)
    return facts
