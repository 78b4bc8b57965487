"""What a program has set in the daemon, to be set again after a reconnection."""

from __future__ import annotations

from collections.abc import Iterator

from .events import Event, Fields, Gesture, Scrolled


def _names(regions: list[Fields] | None) -> Iterator[str]:
    for region in regions or []:
        yield str(region.get("name"))
        yield from _names(region.get("children"))


class Settings:
    def __init__(self) -> None:
        self.subscription: Fields | None = None
        # The last `set_regions` of each surface.
        self._regions: dict[str | None, Fields] = {}
        self._has_reset = False
        self._switches: dict[str, bool] = {}
        # It has an entry for each region whose scrolling is the program's business.
        self._offsets: dict[str, object] = {}

    def note_accepted(self, request: Fields) -> None:
        if request["op"] == "subscribe":
            self.subscription = request
        elif request["op"] == "set_regions":
            earlier = set(_names(self._regions.pop(request.get("surface"), {}).get("regions")))
            self._regions[request.get("surface")] = request
            names = set(_names(request["regions"]))
            for name in earlier | names:
                self._switches.pop(name, None)
            kept = {name: offset for name, offset in self._offsets.items() if name in names or name not in earlier}
            self._offsets = {**dict.fromkeys(names), **kept}
        elif request["op"] == "set_enabled":
            if request.get("reset"):
                self._has_reset, self._switches = True, {}
            self._switches.update(dict.fromkeys(request.get("enable", []), True))
            self._switches.update(dict.fromkeys(request.get("disable", []), False))
        elif request["op"] == "set_scroll":
            self._offsets[request["region"]] = request["offset"]

    def note_event(self, event: Event) -> None:
        if isinstance(event, (Gesture, Scrolled)) and event.offset and event.region in self._offsets:
            self._offsets[event.region] = event.offset

    def restoration(self) -> list[Fields]:
        """All but the subscription."""
        requests = list(self._regions.values())
        if self._has_reset or self._switches:
            enable = [name for name, is_on in self._switches.items() if is_on]
            disable = [name for name, is_on in self._switches.items() if not is_on]
            requests.append({"op": "set_enabled", "reset": self._has_reset, "enable": enable, "disable": disable})
        offsets = self._offsets.items()
        return requests + [{"op": "set_scroll", "region": name, "offset": offset} for name, offset in offsets if offset]


def parts(request: Fields) -> list[Fields]:
    """A refused page as one request for each region, so that a region that has left the file spoils no other."""
    single = [{"op": "set_enabled", key: [name]} for key in ("disable", "enable") for name in request.get(key, [])]
    return single if len(single) > 1 else []
