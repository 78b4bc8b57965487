"""Takes the version from the changelog, as the daemon does."""

from pathlib import Path

from setuptools import setup

setup(version=Path("changelog").read_text(encoding="utf-8").split()[1].strip("()").replace("~", "."))
