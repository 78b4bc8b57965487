"""Made-up touch devices: as recordings, through uinput, and through uhid. A frame is a list of (type, code, value)."""

import fcntl
import os
import struct
import subprocess
import unittest
from pathlib import Path

from support.harness import wait_until

AXES = dict(x=0, y=1, pressure=0x18, slot=0x2F, major=0x30, mt_x=0x35, mt_y=0x36, tool=0x37, id=0x39, distance=0x3B)
KEYS = dict(left=0x110, pen=0x140, finger=0x145, touch=0x14A, two=0x14D, three=0x14E, four=0x14F)
PROPERTIES = dict(pointer=0, direct=1, buttonpad=2, semi_mt=3)
SLOTS = "x y slot mt_x mt_y id"
NEXT_CONTACT = [(0, 2, 0)]
EVENT = struct.Struct("llHHi")

needs_uinput = unittest.skipUnless(
    os.access("/dev/uinput", os.W_OK) and Path("/run/udev/control").exists(), "needs /dev/uinput and udev"
)


def events(**values):
    return [(3, AXES[name], value) if name in AXES else (1, KEYS[name], value) for name, value in values.items()]


def down(x, y, slot=0, id=None):
    return events(slot=slot, id=slot + 1 if id is None else id, mt_x=x, mt_y=y, touch=1)


def move(x, y, slot=0):
    return events(slot=slot, mt_x=x, mt_y=y)


def up(slot=0, last=True):
    return events(slot=slot, id=-1, touch=int(not last))


def tap(x, y):
    return [down(x, y), up()]


def stroke(*points):
    return [down(*points[0]), *(move(*point) for point in points[1:]), up()]


def axis_ranges(axes, size, resolution):
    x, y = (size[0] - 1, resolution), (size[1] - 1, resolution)
    known = dict(x=x, y=y, mt_x=x, mt_y=y, slot=(9, 0), id=(65535, 0), tool=(2, 0))
    return {AXES[name]: known.get(name, (255, 0)) for name in axes.split()}


def recording(frames, axes=SLOTS, keys="touch", properties="direct", size=(1000, 600), resolution=5):
    """Frames are 10 ms apart; a number among them is a pause in seconds."""

    def bitmap(prefix, bits, length):
        data = sum(1 << bit for bit in bits).to_bytes(length, "little")
        return [f"{prefix} {data[start : start + 8].hex(' ')}" for start in range(0, length, 8)]

    ranges = axis_ranges(axes, size, resolution)
    lines = ["# EVEMU 1.3", "N: Made-up Panel", "I: 0003 1234 5678 0001"]
    lines += bitmap("P:", [PROPERTIES[name] for name in properties.split()], 8) + bitmap("B: 00", [0, 1, 3], 8)
    lines += bitmap("B: 01", [KEYS[name] for name in keys.split()], 96) + bitmap("B: 03", ranges, 8)
    lines += [f"A: {code:02x} 0 {top} 0 0 {per_mm}" for code, (top, per_mm) in sorted(ranges.items())]
    time = 0
    for frame in frames:
        time += 0.01 if isinstance(frame, list) else frame
        if isinstance(frame, list):
            lines += [f"E: {time:.6f} {kind:04x} {code:04x} {value}" for kind, code, value in [*frame, (0, 0, 0)]]
    return "\n".join(lines) + "\n"


def settle():
    subprocess.run(["udevadm", "settle"], check=True)


def nodes(**attributes):
    """The event nodes whose device has these attributes in sysfs."""

    def matches(path):
        try:
            return all((path / "device" / key).read_text().strip() == text for key, text in attributes.items())
        except OSError:
            return False

    return [f"/dev/input/{path.name}" for path in Path("/sys/class/input").glob("event*") if matches(path)]


class Device:
    """A uinput device, which goes when it is closed."""

    def __init__(self, name="touchd test", axes=SLOTS, keys="touch", properties="direct", size=(1000, 600), phys=""):
        def request(number, length=4, direction=1):
            return direction << 30 | length << 16 | ord("U") << 8 | number

        self.fd = os.open("/dev/uinput", os.O_WRONLY)
        for kind in (1, 3):
            fcntl.ioctl(self.fd, request(100), kind)
        for key in keys.split():
            fcntl.ioctl(self.fd, request(101), KEYS[key])
        for word in properties.split():
            fcntl.ioctl(self.fd, request(110), PROPERTIES[word])
        for code, (top, per_mm) in axis_ranges(axes, size, 5 if size[0] <= 1000 else 30).items():
            fcntl.ioctl(self.fd, request(4, 28), struct.pack("H6i", code, 0, 0, top, 0, 0, per_mm))
        fcntl.ioctl(self.fd, request(108, struct.calcsize("P")), phys.encode() + b"\0")
        fcntl.ioctl(self.fd, request(3, 92), struct.pack("4H80sI", 3, 0x1234, 0x5678, 1, name.encode(), 0))
        fcntl.ioctl(self.fd, request(1, 0, 0))
        sysname = fcntl.ioctl(self.fd, request(44, 64, 2), bytes(64)).rstrip(b"\0").decode()
        self.id = next(Path("/sys/class/input", sysname).glob("event*")).name
        self.node = f"/dev/input/{self.id}"

    def send(self, *frames):
        for frame in frames:
            os.write(self.fd, b"".join(EVENT.pack(0, 0, *event) for event in [*frame, (0, 0, 0)]))

    def close(self):
        if self.fd is not None:
            os.close(self.fd)
        self.fd = None


class Digitizer:
    """A two-finger HID touchscreen, 200 x 120 mm, which the kernel's own hid-multitouch drives."""

    FINGER = bytes.fromhex(
        "050d 0922 a102"  # a finger:
        "0942 0947 1500 2501 7501 9502 8102 9506 8103"  # tip switch, confidence, padding
        "0951 250f 7508 9501 8102"  # contact id
        "0501 7510 550e 6511"  # in hundredths of a centimetre:
        "0930 26e703 46d007 8102"  # x to 999
        "0931 265702 46b004 8102 c0"  # y to 599
    )
    DESCRIPTOR = bytes.fromhex("050d 0904 a101 8501") + FINGER * 2 + bytes.fromhex("050d 0954 2502 7508 8102 c0")

    def __init__(self):
        self.fd = os.open("/dev/uhid", os.O_RDWR)
        name = b"touchd digitizer"
        header = struct.pack("<I128s64s64sHHIIII", 11, name, b"", b"", len(self.DESCRIPTOR), 3, 0x1234, 0x4321, 1, 0)
        os.write(self.fd, header + self.DESCRIPTOR)
        self.node = wait_until(lambda: nodes(name=name.decode()), "hid-multitouch's node")[0]
        self.driver = Path("/sys/class/input", Path(self.node).name, "device/device/driver").resolve().name

    def report(self, *fingers):
        """Each finger is (id, is touching, x, y)."""
        data = b"".join(struct.pack("<BBHH", 2 | touching, id, x, y) for id, touching, x, y in fingers)
        data = b"\x01" + data.ljust(12, b"\0") + bytes([len(fingers)])
        os.write(self.fd, struct.pack("<IH", 12, len(data)) + data)

    def close(self):
        os.close(self.fd)
