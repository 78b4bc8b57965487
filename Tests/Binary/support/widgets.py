"""A full-screen window of one toolkit: python3 -m support.widgets gtk3|gtk4|qt-widgets|qt-quick.

It prints what its widgets do.
"""

import os
import sys

from support.display import SIZE

# Left, top, width and height. Each slider runs from 0 to 100.
BUTTONS = dict(button=(100, 40, 300, 120), other=(500, 40, 300, 120), row=(0, 200, SIZE[0], 120))
SLIDERS = dict(across=(100, 400, 700, 80), upward=(1000, 340, 80, 360))


def report(*words):
    print(*words, flush=True)


def run_gtk(version):
    os.environ.update(GSK_RENDERER="cairo", GDK_DISABLE="gl,vulkan", GTK_A11Y="none", NO_AT_BRIDGE="1")
    import gi

    gi.require_version("Gtk", version)
    from gi.repository import GLib, Gtk

    def report_press(button, former, name):
        if button.get_state_flags() & Gtk.StateFlags.ACTIVE and not former & Gtk.StateFlags.ACTIVE:
            report(name, "pressed")

    widgets = {name: Gtk.Button(label=name) for name in BUTTONS}
    for name, button in widgets.items():
        button.connect("state-flags-changed", report_press, name)
        button.connect("clicked", lambda _, name=name: report(name, "clicked"))
    for name in SLIDERS:
        direction = Gtk.Orientation.VERTICAL if name == "upward" else Gtk.Orientation.HORIZONTAL
        widgets[name] = Gtk.Scale.new_with_range(direction, 0, 100, 1)
        widgets[name].set_draw_value(False)
        widgets[name].set_value(50)
        widgets[name].connect("value-changed", lambda scale, name=name: report(name, round(scale.get_value())))
    area, window = Gtk.Fixed(), Gtk.Window(decorated=False)
    for name, (left, top, *size) in (BUTTONS | SLIDERS).items():
        widgets[name].set_size_request(*size)
        area.put(widgets[name], left, top)
    window.set_default_size(*SIZE)
    window.fullscreen()
    window.add_tick_callback(lambda *_: report("shown"))
    if version == "3.0":
        window.add(area)
        window.show_all()
    else:
        window.set_child(area)
        window.present()
    GLib.MainLoop().run()


def make_qt_widgets():
    from PyQt6.QtCore import Qt
    from PyQt6.QtWidgets import QPushButton, QSlider, QWidget

    window = QWidget()
    for name, frame in BUTTONS.items():
        button = QPushButton(name, window)
        button.setGeometry(*frame)
        button.pressed.connect(lambda name=name: report(name, "pressed"))
        button.clicked.connect(lambda _, name=name: report(name, "clicked"))
    for name, frame in SLIDERS.items():
        slider = QSlider(Qt.Orientation.Vertical if name == "upward" else Qt.Orientation.Horizontal, window)
        slider.setGeometry(*frame)
        slider.setRange(0, 100)
        slider.setValue(50)
        slider.valueChanged.connect(lambda value, name=name: report(name, value))
    window.resize(*SIZE)
    window.showFullScreen()
    return window


def make_qt_quick():
    from PyQt6.QtQml import QQmlApplicationEngine

    lines = ["import QtQuick", "import QtQuick.Controls.Basic", "Window {", "signal report(string name, string what)"]
    lines += ["width: {}; height: {}; visibility: Window.FullScreen".format(*SIZE)]
    for name, frame in (BUTTONS | SLIDERS).items():
        place = "x: {}; y: {}; width: {}; height: {}".format(*frame)
        if name in BUTTONS:
            signals = f"onPressed: report('{name}', 'pressed'); onClicked: report('{name}', 'clicked')"
            lines += [f"Button {{ {place}; {signals} }}"]
        else:
            scale = f"to: 100; value: 50; orientation: Qt.{'Vertical' if name == 'upward' else 'Horizontal'}"
            lines += [f"Slider {{ {place}; {scale}; onMoved: report('{name}', Math.round(value)) }}"]
    engine = QQmlApplicationEngine()
    engine.loadData("\n".join([*lines, "}"]).encode())
    engine.rootObjects()[0].report.connect(report)
    return engine


def run_qt(make):
    os.environ.update(QT_QUICK_BACKEND="software", QT_XCB_GL_INTEGRATION="none")
    os.environ["QT_QPA_PLATFORM"] = "wayland" if "WAYLAND_DISPLAY" in os.environ else "xcb"
    from PyQt6.QtCore import QTimer
    from PyQt6.QtWidgets import QApplication

    application = QApplication([])
    application.window = make()
    QTimer.singleShot(0, lambda: report("shown"))
    application.exec()


if __name__ == "__main__":
    if sys.argv[1].startswith("gtk"):
        run_gtk(sys.argv[1][3] + ".0")
    else:
        run_qt(make_qt_quick if sys.argv[1] == "qt-quick" else make_qt_widgets)
