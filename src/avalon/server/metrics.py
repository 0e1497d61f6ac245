"""Prometheus metrics. None counts by kind of move, which could tell who has played a card."""

from collections.abc import Callable

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class Metrics:
    def __init__(self, rooms: Callable[[], int], sockets: Callable[[], int]) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        Gauge("avalon_rooms", "Rooms in memory.", registry=registry).set_function(rooms)
        Gauge("avalon_sockets", "Open WebSockets.", registry=registry).set_function(sockets)
        self.commands = Histogram(
            "avalon_command_seconds",
            "From receiving a command to having stored and broadcast it.",
            buckets=_SECONDS,
            registry=registry,
        )
        self.refusals = Counter(
            "avalon_refusals", "Refused requests, by HTTP status.", ["status"], registry=registry
        )
