"""The transport: HTTP routes and WebSockets that carry commands to `avalon.live`, and views back.

`http` and `sockets` parse and answer, `access` decides who a caller is and how much they may ask,
and `service` is what the two transports share.
"""
