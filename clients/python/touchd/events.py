"""The daemon's lines as typed events. A field that is absent, or not of its type, reads as None, 0 or empty."""

from __future__ import annotations

from typing import Any, Callable, Generic, NamedTuple, TypeVar

Fields = dict[str, Any]
Value = TypeVar("Value")


class Point(NamedTuple):
    """A position or a movement. `y` grows downward."""

    x: float
    y: float


class Size(NamedTuple):
    """A surface's size, in points."""

    width: float
    height: float


class Frame(NamedTuple):
    """A rectangle on a surface, in points."""

    x: float
    y: float
    width: float
    height: float

    def moved(self, by: Point) -> Frame:
        return Frame(self.x + by.x, self.y + by.y, self.width, self.height)

    def intersection(self, other: Frame) -> Frame:
        """The area that the two share. If there is none, its width or its height is 0."""
        left, top = max(self.x, other.x), max(self.y, other.y)
        right = min(self.x + self.width, other.x + other.width)
        bottom = min(self.y + self.height, other.y + other.height)
        return Frame(left, top, max(right - left, 0), max(bottom - top, 0))

    def overlaps(self, other: Frame) -> bool:
        shared = self.intersection(other)
        return shared.width > 1e-6 and shared.height > 1e-6


def _text(value: object) -> str | None:
    return value if isinstance(value, str) else None


def _number(value: object) -> float | None:
    return value if isinstance(value, (int, float)) else None


def _integer(value: object) -> int | None:
    return value if isinstance(value, int) else None


def _flag(value: object) -> bool | None:
    return value if isinstance(value, bool) else None


def _pair(value: object, *keys: str) -> tuple[float, float] | None:
    first, second = (_number(value.get(key)) if isinstance(value, dict) else None for key in keys)
    return None if first is None or second is None else (first, second)


def _point(value: object) -> Point | None:
    return Point(*pair) if (pair := _pair(value, "x", "y")) else None


def _size(value: object) -> Size | None:
    return Size(*pair) if (pair := _pair(value, "width", "height")) else None


def _objects(value: object) -> list[Fields]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _or(default: Value, read: Callable[[object], Value | None]) -> Callable[[object], Value]:
    return lambda value: read(value) or default


class _Field(Generic[Value]):
    """An attribute that reads the line's field of the same name."""

    def __init__(self, read: Callable[[object], Value]) -> None:
        self._read = read

    def __set_name__(self, owner: object, name: str) -> None:
        self._key = name.rstrip("_")

    def __get__(self, event: Event | None, owner: object) -> Value:
        return self._read(event.fields.get(self._key) if event else None)


class Event:
    """A line from the daemon, with all of it in `fields`. One of an unknown type has this class."""

    type = _Field(_or("", _text))
    time = _Field(_or(0.0, _number))

    def __init__(self, fields: Fields) -> None:
        self.fields = fields

    def __repr__(self) -> str:
        return f"{self.__class__.__name__}({self.fields})"


class Gesture(Event):
    """A gesture has begun, changed, ended or been cancelled. The fields from `reason` on belong to some types only."""

    phase = _Field(_or("", _text))
    region = _Field(_or("", _text))
    gesture = _Field(_or("", _text))
    surface = _Field(_or("", _text))
    device = _Field(_or("", _text))
    id = _Field(_or(0, _integer))
    fingers = _Field(_or(0, _integer))
    location = _Field(_or(Point(0, 0), _point))
    global_ = _Field(_or(Point(0, 0), _point))
    unit = _Field(_or(Point(0, 0), _point))

    reason = _Field(_text)
    inside = _Field(_flag)
    tool = _Field(_text)
    pressure = _Field(_number)
    count = _Field(_integer)
    repeats = _Field(_integer)
    value = _Field(_number)
    offset = _Field(_point)
    direction = _Field(_text)
    start_location = _Field(_point)
    translation = _Field(_point)
    velocity = _Field(_point)
    predicted_end_translation = _Field(_point)
    scale = _Field(_number)
    scale_velocity = _Field(_number)
    angle = _Field(_number)
    angular_velocity = _Field(_number)
    steps = _Field(_integer)


class Hello(Event):
    """The first event of each connection."""

    protocol = _Field(_or(0, _integer))
    version = _Field(_or("", _text))
    surfaces = _Field(_objects)
    devices = _Field(_objects)


class DeviceChange(Event):
    """`device_added` or `device_removed`."""

    device = _Field(_or("", _text))
    name = _Field(_or("", _text))
    kind = _Field(_or("", _text))
    surface = _Field(_or("", _text))
    size = _Field(_size)


class SurfaceChange(Event):
    """`dim`, `idle`, `wake`, `locked` or `unlocked`."""

    surface = _Field(_or("", _text))


class Scrolled(Event):
    """A list has come to rest."""

    region = _Field(_or("", _text))
    surface = _Field(_or("", _text))
    offset = _Field(_or(Point(0, 0), _point))


class ValueChanged(Event):
    """A control's value has changed, and no finger has changed it."""

    region = _Field(_or("", _text))
    surface = _Field(_or("", _text))
    value = _Field(_or(0.0, _number))


class Error(Event):
    """A problem that no request of the program has caused, such as a bad reload or a daemon that is away."""

    code = _Field(_or("", _text))
    message = _Field(_or("", _text))
    file = _Field(_text)
    line = _Field(_integer)
    column = _Field(_integer)


class Disconnected(Event):
    """The connection is lost. The gestures that were under way have been cancelled just before."""


_CLASSES: dict[str, type[Event]] = {
    "hello": Hello,
    "device_added": DeviceChange,
    "device_removed": DeviceChange,
    "idle": SurfaceChange,
    "dim": SurfaceChange,
    "wake": SurfaceChange,
    "locked": SurfaceChange,
    "unlocked": SurfaceChange,
    "scrolled": Scrolled,
    "value_changed": ValueChanged,
    "error": Error,
}


def parse(fields: Fields) -> Event:
    """Gives a line its class."""
    return (Gesture if "gesture" in fields else _CLASSES.get(Event(fields).type, Event))(fields)
