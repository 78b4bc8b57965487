"""What to draw: the daemon's regions as they lie now."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ._tree import Key, Node, Tree
from .events import Event, Fields, Frame, Gesture, Point, Size


class Changes:
    """What events have said since the regions were fetched. One thread writes it, and any may read it."""

    def __init__(self) -> None:
        # Each region's latest offset and value, with the number of the line that gave it.
        self.positions: dict[tuple[Key, str], tuple[int, Any]] = {}
        # The region of each gesture that is pressing one, by the gesture's id.
        self.pressing: dict[int, Key] = {}


class Region:
    """One region. Its attributes follow the layout for as long as that has a region of its name."""

    def __init__(self, layout: Layout, node: Node) -> None:
        self._layout, self._first = layout, node
        self.name: str = node.key[0]

    def __repr__(self) -> str:
        return f"Region({self.name!r}, {self.frame})"

    @property
    def _node(self) -> Node:
        return self._layout._tree.nodes.get(self._first.key, self._first)

    @property
    def fields(self) -> Fields:
        """All that the daemon's last `layout` reply has said of it, without the changes since."""
        return self._node.fields

    @property
    def parent(self) -> str | None:
        """The name of its parent."""
        return self.fields.get("parent")

    @property
    def data(self) -> Any:
        """Its `data`, or None."""
        return self.fields.get("data")

    @property
    def enabled(self) -> bool:
        """Whether it and all its ancestors are switched on."""
        return all(node.fields["enabled"] for node in self._node.lineage())

    @property
    def gestures(self) -> list[str]:
        """The types of its gestures."""
        return [gesture["type"] for gesture in self.fields["gestures"]]

    @property
    def frame(self) -> Frame:
        """Where it lies on the surface, after scrolling."""
        return self._node.frame.moved(self._layout._shift(self._node))

    @property
    def shape(self) -> Fields:
        """Its shape's `type`, and the `radius` of a `rounded_rect`."""
        return dict(self.fields["shape"])

    @property
    def radius(self) -> float:
        """The radius at which a rectangle's corners give its shape. It is 0 for an ellipse or a polygon."""
        shape, frame = self.fields["shape"], self._node.frame
        is_round = shape["type"] in ("circle", "capsule")
        return min(frame.width, frame.height) / 2 if is_round else float(shape.get("radius", 0))

    @property
    def outline(self) -> list[Point] | None:
        """The corners of a shape that is a polygon, or is scaled or offset, after scrolling. Other shapes have None."""
        shift = self._layout._shift(self._node)
        return [Point(x + shift.x, y + shift.y) for x, y in self._node.outline] or None

    @property
    def clip(self) -> Frame | None:
        """The rectangle to clip its drawing to, or None if neither it nor an ancestor clips."""
        clip = None
        for node in self._node.lineage():
            if node.fields.get("clip"):
                bounds = node.bounds.moved(self._layout._shift(node))
                clip = clip.intersection(bounds) if clip else bounds
        return clip

    @property
    def pressed(self) -> bool:
        """Whether a finger is inside its `press`, or has its slider or dial."""
        return any(self._first.key in changes.pressing.copy().values() for changes in self._layout._changes)

    @property
    def offset(self) -> Point | None:
        """How far it has scrolled its children, or None if it does not scroll."""
        return self._layout._offset(self._node) if "offset" in self.fields else None

    @property
    def value(self) -> float | None:
        """Its value, or None if it has none."""
        value: float | None = self._layout._position(self._node, "value") if "value" in self.fields else None
        return value

    @property
    def fraction(self) -> float | None:
        """How far along its range its value is, from 0 to 1, or None if it has none."""
        first, last = self.range or (0, 1)
        return None if (value := self.value) is None else (value - first) / (last - first)

    @property
    def thumb(self) -> float | None:
        """The length of its slider's thumb, or None if it has no slider."""
        return self.fields.get("thumb")

    @property
    def thumb_frame(self) -> Frame | None:
        """Where its slider's thumb lies, or None if it has no slider."""
        if (thumb := self.thumb) is None or (fraction := self.fraction) is None:
            return None
        x, y, width, height = self.frame
        if self.fields["axis"] == "vertical":
            return Frame(x, y + (1 - fraction) * (height - thumb), width, thumb)
        return Frame(x + fraction * (width - thumb), y, thumb, height)

    @property
    def angle(self) -> float | None:
        """Where its dial points, in degrees clockwise from the top, or None if it has no dial with a range."""
        if "sweep" not in self.fields or (fraction := self.fraction) is None:
            return None
        return (fraction - 0.5) * float(self.fields["sweep"])

    @property
    def range(self) -> tuple[float, float] | None:
        """The two ends of its value, or None if it has none."""
        return (ends[0], ends[1]) if (ends := self.fields.get("range")) else None

    @property
    def step(self) -> float | None:
        """The step by which a finger changes its value, or None if there is none."""
        return self.fields.get("step")


class Layout:
    """A surface's regions, from `Client.layout`. It stays current as the client's events are read."""

    def __init__(self, surface: str | None) -> None:
        self._surface = surface
        self._tree = Tree({}, line=0)
        # The connection's thread notes the lines that the program does not wait for, and the reader notes the rest.
        self._changes = self._received, self._read = Changes(), Changes()

    @property
    def size(self) -> Size | None:
        """The surface's size, or None while it has none."""
        return self._tree.size

    def __getitem__(self, name: str) -> Region:
        """The region of this name. The program's own comes before the file's."""
        node = self._tree.find(name)
        if not node:
            raise KeyError(name)
        return Region(self, node)

    def __contains__(self, name: str) -> bool:
        return self._tree.find(name) is not None

    def __iter__(self) -> Iterator[Region]:
        """All regions, bottom first."""
        return iter([Region(self, node) for node in self._tree.nodes.values()])

    def visible(self) -> list[Region]:
        """The regions that are enabled and in sight, bottom first. Its cost depends only on those."""
        return [Region(self, node) for node in self._tree.in_sight(self._offset)]

    def _position(self, node: Node, name: str) -> Any:
        latest = (node.line, node.fields[name])
        for changes in self._changes:
            change = changes.positions.get((node.key, name), latest)
            latest = change if change[0] > latest[0] else latest
        return latest[1]

    def _offset(self, node: Node) -> Point:
        offset = self._position(node, "offset")
        return Point(offset["x"], offset["y"])

    def _shift(self, node: Node) -> Point:
        offsets = [self._offset(scroller) for scroller in node.scrollers]
        return Point(-sum(offset.x for offset in offsets), -sum(offset.y for offset in offsets))

    def _replace(self, reply: Fields, line: int) -> None:
        self._tree = Tree(reply, line)
        self._received.positions = {}

    def _note(self, event: Event, line: int, changes: Changes) -> None:
        fields = event.fields
        if event.type == "disconnected":
            changes.pressing = {}
        elif isinstance(event, Gesture):
            changes.pressing.pop(event.id, None)
        node = self._tree.find(str(fields.get("region")), fields.get("gesture"))
        if not node or fields.get("surface") != self._tree.surface:
            return
        is_down = isinstance(event, Gesture) and event.phase in ("began", "changed") and event.inside is not False
        if is_down and event.type in ("press", "slider", "dial"):
            changes.pressing[fields["id"]] = node.key
        if "offset" in fields:
            changes.positions[node.key, "offset"] = (line, fields["offset"])
        if "value" in fields and fields.get("gesture") in (None, node.fields.get("control", fields.get("gesture"))):
            changes.positions[node.key, "value"] = (line, fields["value"])
        if len(changes.positions) > 2 * len(self._tree.nodes):
            changes.positions = {key: told for key, told in changes.positions.items() if key[0] in self._tree.nodes}
