"""The client of touchd, the touch gesture daemon.

for tap in touchd.Client(types=["tap"]).gestures():
    print(tap.region, tap.location)
"""

from .clients import AsyncClient, Client
from .errors import Refused, TouchdError, Unavailable
from .events import (
    DeviceChange,
    Disconnected,
    Error,
    Event,
    Frame,
    Gesture,
    Hello,
    Point,
    Scrolled,
    Size,
    SurfaceChange,
    ValueChanged,
)
from .layout import Layout, Region

__all__ = [
    "AsyncClient",
    "Client",
    "DeviceChange",
    "Disconnected",
    "Error",
    "Event",
    "Frame",
    "Gesture",
    "Hello",
    "Layout",
    "Point",
    "Refused",
    "Region",
    "Scrolled",
    "Size",
    "SurfaceChange",
    "TouchdError",
    "Unavailable",
    "ValueChanged",
]
