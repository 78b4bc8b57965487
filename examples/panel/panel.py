#!/usr/bin/env python3
"""A machine panel with two buttons, a slider and two pages. Usage: panel.py [SOCKET]"""

import json
import socket
import sys
from typing import Any

PAGE_AFTER = {"home": "settings", "settings": "home"}


def send(connection: socket.socket, **request: Any) -> None:
    connection.sendall(json.dumps(request).encode() + b"\n")


def handle(event: dict[str, Any], connection: socket.socket) -> None:
    region = event.get("region")
    if region in ("start", "stop"):
        print(region, flush=True)
    elif region == "speed":
        # 'unit' goes past 0 and 1 when the finger leaves the slider.
        print(f"speed {min(max(event['unit']['x'], 0), 1):.0%}", flush=True)
    elif region in PAGE_AFTER:
        send(connection, op="set_enabled", enable=[PAGE_AFTER[region]], disable=[region])
        print("page", PAGE_AFTER[region], flush=True)


def main() -> None:
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(sys.argv[1] if len(sys.argv) > 1 else "/run/touchd.sock")
        send(connection, op="set_enabled", reset=True)
        send(connection, op="subscribe", phases=["ended"])
        for line in connection.makefile(encoding="utf-8"):
            handle(json.loads(line), connection)


if __name__ == "__main__":
    main()
