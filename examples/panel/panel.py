#!/usr/bin/env python3
"""A machine panel with buttons, a keypad, a knob, a slider and a list, on two pages. Usage: panel.py [SOCKET]"""

import json
import socket
import sys
from typing import Any

PAGE_AFTER = {"home": "settings", "settings": "home"}


def send(connection: socket.socket, **request: Any) -> None:
    connection.sendall(json.dumps(request).encode() + b"\n")


def handle(event: dict[str, Any], connection: socket.socket) -> None:
    kind, region, has_ended = event["type"], event.get("region"), event.get("phase") == "ended"
    if kind == "press" and event["repeats"] and event["phase"] == "changed":
        print(region, "repeats", flush=True)
    elif kind == "press" and has_ended and not event["repeats"]:
        print(region, flush=True)
    elif kind in ("slider", "dial") and has_ended:
        print(region, event.get("value", event.get("steps")), flush=True)
    elif kind == "swipe" and region in PAGE_AFTER:
        send(connection, op="set_enabled", enable=[PAGE_AFTER[region]], disable=[region])
        print("page", PAGE_AFTER[region], flush=True)


def main() -> None:
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(sys.argv[1] if len(sys.argv) > 1 else "/run/touchd.sock")
        send(connection, op="set_enabled", reset=True)
        send(connection, op="subscribe", phases=["changed", "ended"])
        for line in connection.makefile(encoding="utf-8"):
            handle(json.loads(line), connection)


if __name__ == "__main__":
    main()
