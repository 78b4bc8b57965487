"""A program's filter. The daemon is asked for more than that, since the library has to hear some lines itself."""

from __future__ import annotations

import difflib
import fnmatch
import re

from .events import Event, Fields, Gesture

NEEDED = {"phases": ["began", "ended", "cancelled"], "types": ["error", "regions_changed", "scrolled", "value_changed"]}
NEEDED_FOR_LAYOUT = {
    "regions": ["*"],
    "phases": ["changed"],
    "types": ["press", "slider", "dial", "scroll", "device_added", "device_removed"],
}


def widened(subscription: Fields, has_layout: bool) -> Fields:
    """The request that the daemon gets for a program's `subscribe`."""
    request = dict(subscription)
    for key in NEEDED_FOR_LAYOUT:
        if isinstance(request.get(key), list):
            given = [name for name in request[key] if (key, name) != ("types", "disconnected")]
            request[key] = given + NEEDED.get(key, []) + (NEEDED_FOR_LAYOUT[key] if has_layout else [])
    return request


def is_wanted(event: Event, subscription: Fields) -> bool:
    """Whether the filter's `types` and `regions` let an event through."""
    if "types" in subscription and _folded(event.type) not in [*map(_folded, subscription["types"]), "contacts"]:
        return False
    if "regions" not in subscription or not isinstance(event, Gesture):
        return True
    names = subscription["regions"]
    return event.region in names or any(_matches(event.region, name) for name in names if _is_pattern(name))


def plain_names(subscription: Fields) -> list[str]:
    return [name for name in subscription.get("regions") or [] if not _is_pattern(name)]


def misspellings(names: list[str], status: Fields) -> list[str]:
    """A warning for each name that is no region's, since a filter of such names gives no events and no error."""
    known = dict.fromkeys(region["name"] for region in status.get("regions", []))
    warnings = []
    for name in [name for name in names if name not in known][:10]:
        nearest = difflib.get_close_matches(name, list(known)[:1000], n=1, cutoff=0)
        advice = f"; the nearest name is {nearest[0]!r}" if nearest else ""
        warnings.append(f"the filter names the region {name!r}, which the daemon does not have{advice}")
    return warnings


def _folded(word: str) -> str:
    return word.lower().replace("_", "").replace("-", "")


def _is_pattern(name: str) -> bool:
    return any(mark in str(name) for mark in "*?[\\")


def _matches(name: str, pattern: str) -> bool:
    # Python's patterns have neither the shell's `[^` nor its backslash.
    def translated(part: re.Match[str]) -> str:
        return re.sub(r"([*?[])", r"[\1]", part[1]) if part[1] else re.sub(r"^\[\^", "[!", part[0])

    return fnmatch.fnmatchcase(name, re.sub(r"\\(.)|\[[!^]?.[^]]*\]", translated, pattern))
