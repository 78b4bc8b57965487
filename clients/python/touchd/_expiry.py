"""Late input. A person who presses a dead-looking button three times does not want three starts a minute later."""

from __future__ import annotations

import math

from .events import Gesture, Hello

# A machine must not jog after the finger has gone.
REPEAT_LIFETIME = 0.5
# How fast two machines' clocks may drift apart.
DRIFT = 0.0005


class DaemonClock:
    """Puts the times of one connection on this process's clock."""

    def __init__(self, connected_at: float) -> None:
        self._connected_at = connected_at
        self._is_virtual = False
        # Whether `hello` has given the daemon's time. If not, only repeats expire, since the clocks may differ.
        self._is_known = False
        # Set if the daemon has another clock, as over a forwarded socket: how far ours is ahead at most, and when.
        self._lead: tuple[float, float] | None = None

    def note_hello(self, hello: Hello, now: float) -> None:
        self._is_virtual = hello.fields.get("virtual_time") is True
        self._is_known = "time" in hello.fields
        if self._is_known and not self._connected_at - 1e-6 <= hello.time <= now + 1e-6:
            self._lead = (now - hello.time, now)

    def local_time(self, event: Gesture, now: float) -> float:
        """When an event that has just arrived has happened. It is infinity for one that cannot be late."""
        if self._is_virtual or not (self._is_known or (event.phase == "changed" and event.repeats)):
            return math.inf
        if not self._lead:
            return event.time
        # No line arrives before it has happened, which bounds the lead however the clocks have drifted.
        lead, since = self._lead
        self._lead = (min(lead + (now - since) * DRIFT, now - event.time), now)
        return event.time + self._lead[0]


def judge(event: Gesture, age: float, max_age: float, has_begun: bool) -> Gesture | None:
    """What a program gets for an event of this age. `has_begun` is whether its run has sent `began`."""
    if event.phase == "changed":
        return None if age > (REPEAT_LIFETIME if event.repeats else max_age) else event
    # The end of a scroll, a slider or a dial says where that control now stands.
    if event.phase != "ended" or age <= max_age or event.type in ("scroll", "slider", "dial"):
        return event
    return None if event.type in ("tap", "swipe") and not has_begun else cancelled(event, "expired")


def cancelled(event: Gesture, reason: str, **fields: object) -> Gesture:
    kept = {key: value for key, value in event.fields.items() if key != "predicted_end_translation"}
    return Gesture({**kept, "phase": "cancelled", "reason": reason, **fields})
