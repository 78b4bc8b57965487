"""Prints where libinput puts the next touch of a device, in percent.

It uses the library as a compositor does, since `libinput debug-events` 1.28 ignores udev's calibration.
"""

import ctypes
import os
import select
import sys
from ctypes import CFUNCTYPE, c_char_p, c_double, c_int, c_void_p

TOUCH_DOWN = 500
library = ctypes.CDLL("libinput.so.10")


def call(name, result, *arguments):
    function = getattr(library, "libinput_" + name)
    function.restype = result
    return function(*arguments)


class Pointer(c_void_p):
    """ctypes would turn a plain `c_void_p` into an integer, and pass that on as 32 bits."""


class Interface(ctypes.Structure):
    Open, Close = CFUNCTYPE(c_int, c_char_p, c_int, c_void_p), CFUNCTYPE(None, c_int, c_void_p)
    _fields_ = [("open", Open), ("close", Close)]


interface = Interface(
    Interface.Open(lambda path, flags, _: os.open(path, flags)), Interface.Close(lambda number, _: os.close(number))
)
context = call("path_create_context", Pointer, ctypes.byref(interface), None)
assert call("path_add_device", Pointer, context, sys.argv[1].encode())
print("ready", flush=True)
while select.select([call("get_fd", c_int, context)], [], []):
    call("dispatch", c_int, context)
    while event := call("get_event", Pointer, context):
        if call("event_get_type", c_int, event) == TOUCH_DOWN:
            touch = call("event_get_touch_event", Pointer, event)
            x, y = (call(f"event_touch_get_{axis}_transformed", c_double, touch, 100) for axis in "xy")
            print(f"{x:.2f}/{y:.2f}", flush=True)
            sys.exit()
