"""A daemon of the program's own, with no devices."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import tempfile
import weakref

from .errors import Unavailable

# These would have it take up the state, the socket or the watchdog of the service that the program may be.
SERVICE_VARIABLES = ("STATE_DIRECTORY", "NOTIFY_SOCKET", "LISTEN_", "WATCHDOG_", "JOURNAL_STREAM")
# Runs a command until its input gives a line or ends, as when this program is killed. It then removes the folder $0.
SUPERVISOR = 'trap "" INT; "$@" & exec 2>/dev/null; read -r _; kill $!; wait; command -p rm -rf "$0"'


class PrivateDaemon:
    """Runs the `touchd` that is on the PATH, on a socket that only this user can reach, until `stop` is called."""

    def __init__(self, regions: str | os.PathLike[str], *options: str) -> None:
        program = shutil.which("touchd")
        if not program:
            raise Unavailable("there is no touchd on the PATH; install it, or add its folder to the PATH")
        folder = tempfile.mkdtemp(prefix="touchd-")
        self.socket = os.path.join(folder, "socket")
        command = [program, "run", "--no-devices", *options, f"--config={os.fspath(regions)}", "--socket", self.socket]
        environment = {name: value for name, value in os.environ.items() if not name.startswith(SERVICE_VARIABLES)}
        supervised = ["/bin/sh", "-c", SUPERVISOR, folder, *command]
        process = subprocess.Popen(supervised, env=environment, stdin=subprocess.PIPE, stderr=subprocess.PIPE)
        self.stop = weakref.finalize(self, _stop, process, os.getpid())
        said = ""
        for line in process.stderr or ():
            if b"listening on" in line:
                sys.stderr.write(said)
                return
            said += line.decode(errors="replace")
        self.stop()
        raise Unavailable(f"touchd did not start:\n{said.rstrip()}")


def _stop(process: subprocess.Popen[bytes], parent: int) -> None:
    if os.getpid() == parent:
        process.communicate(b"\n")
