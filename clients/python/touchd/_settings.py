"""What a program has set in the daemon, to be set again when the daemon has lost it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Optional

from .events import Error, Event, Fields, Gesture, Scrolled, ValueChanged

# The two things that a region keeps, by their fields' names, each with the request that sets it.
POSITIONS = {"offset": "set_scroll", "value": "set_value"}
# The `surface` and the `parent` of a `set_regions`.
Place = tuple[Optional[str], Optional[str]]


def _place(request: Fields) -> Place:
    return request.get("surface"), request.get("parent")


def _names(regions: list[Fields] | None) -> Iterator[str]:
    for region in regions or []:
        yield str(region.get("name"))
        yield from _names(region.get("children"))


class Settings:
    def __init__(self) -> None:
        self.subscription: Fields | None = None
        # The last `set_regions` of each surface and parent.
        self._regions: dict[Place, Fields] = {}
        # Those of them that the daemon lacks, each with the surface to put it on once that and its parent are there.
        self._removed: dict[Place, str | None] = {}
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
            earlier = set(_names(self._regions.pop(_place(request), {}).get("regions")))
            if request["regions"]:
                self._regions[_place(request)] = request
            self._removed.pop(_place(request), None)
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
            for place in [place for place in self._regions if place[0] == surface]:
                self._removed[place] = surface
            for place in [
                place for place in self._regions if place[0] is None and (surface, place[1]) not in self._regions
            ]:
                self._removed[place] = None if place[1] else event.fields.get("renamed_to") or surface

    def note_orphaned(self, request: Fields) -> None:
        """Takes a `set_regions` that could not be restored, since the file lacks its parent."""
        self._removed[_place(request)] = request.get("surface")

    def restoration(self, is_state_kept: bool) -> list[Fields]:
        """All but the subscription. A daemon that has kept the state of the file's regions may have a newer one."""
        self._removed.clear()
        requests = list(self._regions.values())
        own = {name for request in requests for name in _names(request["regions"])}
        requests += self._changes(own if is_state_kept else None)
        if any(parent for _, parent in self._regions):
            # The file's lists have lost this program's rows meanwhile, and with them their offsets.
            scrolled = {name: heard["offset"] for name, heard in self.heard.items() if "offset" in heard}
            requests += [{"op": "set_scroll", "region": name, "offset": offset} for name, offset in scrolled.items()]
        return requests

    def redeclarations(self) -> list[Fields]:
        """The regions that have gone with their surface or their parent."""
        return [{**self._regions[key], "surface": surface} for key, surface in self._removed.items()]

    def note_redeclared(self, request: Fields) -> list[Fields]:
        """Returns the requests that restore the switches, offsets and values of those regions."""
        self._removed = {
            place: surface for place, surface in self._removed.items() if (surface, place[1]) != _place(request)
        }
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
