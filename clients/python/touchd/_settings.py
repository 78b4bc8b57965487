"""What a program has set in the daemon, to be set again when the daemon has lost it."""

from __future__ import annotations

from collections.abc import Iterator

from .events import Error, Event, Fields, Gesture, Point, Scrolled


def _names(regions: list[Fields] | None) -> Iterator[str]:
    for region in regions or []:
        yield str(region.get("name"))
        yield from _names(region.get("children"))


class Settings:
    def __init__(self) -> None:
        self.subscription: Fields | None = None
        # The last `set_regions` of each surface.
        self._regions: dict[str | None, Fields] = {}
        # Those of them that have gone with their surface, each with the surface to put it on once that is there.
        self._removed: dict[str | None, str] = {}
        self._has_reset = False
        self._switches: dict[str, bool] = {}
        # It has an entry for each region whose scrolling is the program's business.
        self._offsets: dict[str, object] = {}
        # Where the program has last heard each list to be.
        self.heard_offsets: dict[str, Point] = {}

    def note_accepted(self, request: Fields) -> None:
        if request["op"] == "subscribe":
            self.subscription = request
        elif request["op"] == "set_regions":
            earlier = set(_names(self._regions.pop(request.get("surface"), {}).get("regions")))
            self._regions[request.get("surface")] = request
            self._removed.pop(request.get("surface"), None)
            names = set(_names(request["regions"]))
            for name in earlier | names:
                self._switches.pop(name, None)
            for name in earlier - names:
                self.heard_offsets.pop(name, None)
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
        if isinstance(event, (Gesture, Scrolled)) and event.offset:
            self.heard_offsets[event.region] = event.offset
            if event.region in self._offsets:
                self._offsets[event.region] = event.offset
        elif isinstance(event, Error) and event.code == "regions_removed":
            surface = str(event.fields.get("surface"))
            if surface in self._regions:
                self._removed[surface] = surface
            elif None in self._regions:
                self._removed[None] = event.fields.get("renamed_to") or surface

    def restoration(self, is_state_kept: bool) -> list[Fields]:
        """All but the subscription. A daemon that has kept the state of the file's regions may have a newer one."""
        self._removed.clear()
        requests = list(self._regions.values())
        own = {name for request in requests for name in _names(request["regions"])}
        return requests + self._changes(own if is_state_kept else None)

    def redeclarations(self) -> list[Fields]:
        """The regions that have gone with their surface."""
        return [{**self._regions[key], "surface": surface} for key, surface in self._removed.items()]

    def note_redeclared(self, request: Fields) -> list[Fields]:
        """Returns the requests that restore the switches and offsets of those regions."""
        self._removed = {key: surface for key, surface in self._removed.items() if surface != request["surface"]}
        return self._changes(set(_names(request["regions"])))

    def _changes(self, names: set[str] | None) -> list[Fields]:
        """The switches and offsets of these regions, or of all."""
        requests: list[Fields] = []
        switches = {name: is_on for name, is_on in self._switches.items() if names is None or name in names}
        resets = self._has_reset and names is None
        if resets or switches:
            enable = [name for name, is_on in switches.items() if is_on]
            disable = [name for name, is_on in switches.items() if not is_on]
            requests.append({"op": "set_enabled", "reset": resets, "enable": enable, "disable": disable})
        for name, offset in self._offsets.items():
            if offset and (names is None or name in names):
                requests.append({"op": "set_scroll", "region": name, "offset": offset})
        return requests


def parts(request: Fields) -> list[Fields]:
    """A refused page as one request for each region, so that a region that has left the file spoils no other."""
    single = [{"op": "set_enabled", key: [name]} for key in ("disable", "enable") for name in request.get(key, [])]
    return single if len(single) > 1 else []
