"""What the tests that install the package share."""

import os
import platform
import subprocess
import unittest
from pathlib import Path

from harness import ROOT

CONFIG = Path("/etc/touchd/regions.yaml")
SOCKET = "/run/touchd.sock"
TAP = "{type: tap, max_duration: none}"

ON_ARM = platform.machine() == "aarch64"
PACKAGE = max(ROOT.glob("dist/**/touchd_*_arm64.deb" if ON_ARM else "dist/touchd_*_amd64.deb"), default=None)
FIRST_RELEASE = None if ON_ARM else ROOT / "dist/released/touchd_0.1.0-1_amd64.deb"

needs_disposable_machine = unittest.skipUnless(
    os.environ.get("TOUCHD_DISPOSABLE_MACHINE"), "installs the package into the machine"
)


def run(*command):
    result = subprocess.run(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    assert result.returncode == 0, f"{command}: {result.stdout}"
    return result.stdout


def main_pid():
    return int(run("systemctl", "show", "--value", "-p", "MainPID", "touchd"))
