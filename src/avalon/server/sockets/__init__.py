"""The WebSocket route, and sending on a socket."""
