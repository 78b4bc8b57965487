"""What a program has set in the daemon, to be set again when the daemon has lost it."""

from __future__ import annotations

from collections.abc import Iterator

from .events import Error, Event, Fields, Gesture, Scrolled, ValueChanged

# The two things that a region keeps, by their fields' names, each with the request that sets it.
POSITIONS = {"offset": "set_scroll", "value": "set_value"}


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
        # The offset and the value, as far as they are known, of each region for which they are the program's business.
        self._positions: dict[str, Fields] = {}
        # What the program has last heard of each region's offset and value.
        self.heard: dict[str, Fields] = {}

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
                self.heard.pop(name, None)
                self._positions.pop(name, None)
            for name in names:
                self._positions.setdefault(name, {})
        elif request["op"] == "set_enabled":
            if request.get("reset"):
                self._has_reset, self._switches = True, {}
            self._switches.update(dict.fromkeys(request.get("enable", []), True))
            self._switches.update(dict.fromkeys(request.get("disable", []), False))
        for key, op in POSITIONS.items():
            if request["op"] == op:
                self._positions.setdefault(request["region"], {})[key] = request[key]

    def note_event(self, event: Event) -> None:
        if isinstance(event, (Gesture, Scrolled, ValueChanged)):
            # A value that a finger still holds is given back if the daemon goes.
            is_held = isinstance(event, Gesture) and event.phase in ("began", "changed")
            for key in event.fields.keys() & (["offset"] if is_held else POSITIONS):
                self.heard.setdefault(event.region, {})[key] = event.fields[key]
                self._positions.get(event.region, {})[key] = event.fields[key]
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
        """Returns the requests that restore the switches, offsets and values of those regions."""
        self._removed = {key: surface for key, surface in self._removed.items() if surface != request["surface"]}
        return self._changes(set(_names(request["regions"])))

    def _changes(self, names: set[str] | None) -> list[Fields]:
        """The switches, offsets and values of these regions, or of all."""
        requests: list[Fields] = []
        switches = {name: is_on for name, is_on in self._switches.items() if names is None or name in names}
        resets = self._has_reset and names is None
        if resets or switches:
            enable = [name for name, is_on in switches.items() if is_on]
            disable = [name for name, is_on in switches.items() if not is_on]
            requests.append({"op": "set_enabled", "reset": resets, "enable": enable, "disable": disable})
        for name, positions in self._positions.items():
            if names is None or name in names:
                requests += [{"op": POSITIONS[key], "region": name, key: value} for key, value in positions.items()]
        return requests


def parts(request: Fields) -> list[Fields]:
    """A refused page as one request for each region, so that a region that has left the file spoils no other."""
    single = [{"op": "set_enabled", key: [name]} for key in ("disable", "enable") for name in request.get(key, [])]
    return single if len(single) > 1 else []
