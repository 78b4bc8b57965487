import TouchProtocol

extension Program {
    static var touchd: Program {
        Program(
            summary: "gestures from touchscreens and touchpads, as JSON lines on a socket", version: Release.version,
            groups: [
                "Serve": [.run, .demo],
                "Use the daemon": [
                    .watch, .exec, .status, .enable, .disable, .lock, .unlock, .idle, .wake, .tap, .drag,
                ],
                "Work on a region file": [.check, .replay, .hit, .render],
                "Set up a panel": [.devices, .doctor, .calibrate, .record],
                "Install": [.completions, .manual, .schema],
            ],
            reference: [
                "FILES": [
                    "/etc/touchd/regions.yaml": "The region file. Without it, one region covers the whole screen.",
                    "/run/touchd.sock": "The system's socket, open to the group touchd.",
                    "/usr/share/doc/touchd": "The region file, the gestures and the protocol in full.",
                ],
                "ENVIRONMENT": [
                    "TOUCHD_SOCKET": "The socket, unless --socket is given.",
                    "XDG_RUNTIME_DIR": "Holds touchd.sock for a daemon that is not run by root. Clients try it first.",
                    "NO_COLOR": "Turns colours off.",
                ],
                "EXIT STATUS": ["0": "Success.", "1": "A failure.", "2": "Wrong usage."],
            ])
    }
}
