"""The routes under /api/clubs. docs/protocol.md describes them."""

from avalon.server.http.clubs import files, members, standings

routes = [*members.routes, *standings.routes, *files.routes]
