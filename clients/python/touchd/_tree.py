"""One `layout` reply as a tree, in which the regions that are in sight can be found without looking at the others."""

from __future__ import annotations

import bisect
import itertools
from collections.abc import Iterator
from typing import Callable

from .events import Fields, Frame, Point, Size

# A region's name, and whether it is the program's own. The file may have a region of the same name.
Key = tuple[str, bool]


class Node:
    def __init__(self, fields: Fields, parent: Node | None, order: int, line: int) -> None:
        self.fields, self.parent, self.order = fields, parent, order
        # The number of the line that it came in.
        self.line = line
        self.key: Key = (fields["name"], bool(fields.get("own")))
        frame = fields["frame"] or dict.fromkeys(Frame._fields, 0)
        self.frame = Frame(frame["x"], frame["y"], frame["width"], frame["height"])
        self.outline = [(point["x"], point["y"]) for point in fields["shape"].get("outline", ())]
        self.bounds = _around([Frame(x, y, 0, 0) for x, y in self.outline]) if self.outline else self.frame
        # The box around all that it shows, its descendants included.
        self.reach = _around([self.bounds, self.frame]) if self.outline else self.frame
        self.children: Siblings | None = None
        # The ancestors that scroll.
        self.scrollers: tuple[Node, ...] = ()
        if parent:
            self.scrollers = (*parent.scrollers, parent) if "offset" in parent.fields else parent.scrollers

    def lineage(self) -> Iterator[Node]:
        node: Node | None = self
        while node:
            yield node
            node = node.parent


class Siblings:
    """Regions with one parent, sorted along the axis on which fewer of them share a place."""

    def __init__(self, nodes: list[Node]) -> None:
        self.reach = _around([node.reach for node in nodes])
        across = sum(node.reach.width for node in nodes) * self.reach.height
        self._axis = 0 if across < sum(node.reach.height for node in nodes) * self.reach.width else 1
        # One long region, such as a background, must not make a search look at all that it spans.
        is_long = [node.reach[self._axis + 2] > self.reach[self._axis + 2] / 16 for node in nodes]
        self._long = list(itertools.compress(nodes, is_long))
        self._short = [node for node, long in zip(nodes, is_long) if not long]
        self._short.sort(key=lambda node: node.reach[self._axis])
        self._starts = [node.reach[self._axis] for node in self._short]
        ends = (node.reach[self._axis] + node.reach[self._axis + 2] for node in self._short)
        self._farthest_ends = list(itertools.accumulate(ends, max))

    def within(self, view: Frame) -> list[Node]:
        first = bisect.bisect_right(self._farthest_ends, view[self._axis])
        end = bisect.bisect_left(self._starts, view[self._axis] + view[self._axis + 2])
        return [node for node in self._long + self._short[first:end] if node.reach.overlaps(view)]


class Tree:
    def __init__(self, reply: Fields, line: int) -> None:
        self.surface = reply.get("surface")
        self.size = Size(reply["size"]["width"], reply["size"]["height"]) if reply.get("size") else None
        self.nodes: dict[Key, Node] = {}
        for order, fields in enumerate(reply.get("regions", [])):
            own = self.nodes.get((fields["parent"], True)) if fields.get("own") else None
            node = Node(fields, own or self.nodes.get((fields["parent"], False)), order, line)
            self.nodes[node.key] = node
        enabled: dict[Node | None, list[Node]] = {}
        for node in reversed(self.nodes.values()):
            if node in enabled:
                node.children = Siblings(enabled[node])
                if not node.fields.get("clip"):
                    node.reach = _around([node.reach, node.children.reach])
            if node.fields["enabled"]:
                enabled.setdefault(node.parent, []).append(node)
        self._roots = Siblings(enabled[None]) if None in enabled else None

    def find(self, name: str, gesture: str | None = None) -> Node | None:
        """The region of this name, or if there are two the program's own, unless that lacks this gesture."""
        own, in_file = self.nodes.get((name, True)), self.nodes.get((name, False))
        if own and in_file and gesture and all(gesture != known["name"] for known in own.fields["gestures"]):
            return in_file
        return own or in_file

    def in_sight(self, offset_of: Callable[[Node], Point]) -> list[Node]:
        found: list[Node] = []

        def add(siblings: Siblings, view: Frame) -> None:
            for node in siblings.within(view):
                if node.bounds.overlaps(view):
                    found.append(node)
                if node.children:
                    inner = view.intersection(node.bounds) if node.fields.get("clip") else view
                    add(node.children, inner.moved(offset_of(node)) if "offset" in node.fields else inner)

        if self._roots and self.size:
            add(self._roots, Frame(0, 0, *self.size))
        return sorted(found, key=lambda node: node.order)


def _around(frames: list[Frame]) -> Frame:
    left, top = min(frame.x for frame in frames), min(frame.y for frame in frames)
    right = max(frame.x + frame.width for frame in frames)
    return Frame(left, top, right - left, max(frame.y + frame.height for frame in frames) - top)
