import Commands
import Wire

extension Program {
    static var touchd: Program {
        Program(
            summary: "gestures from touchscreens and touchpads, as JSON lines on a socket", version: Release.version,
            groups: [
                "Serve": [.run, .demo],
                "Use the daemon": [.watch, .exec, .status, .enable, .disable],
                "Work on a region file": [.check, .replay, .hit, .render],
                "Set up a panel": [.devices, .doctor, .calibrate, .record],
                "Install": [.completions, .manual],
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

extension Command {
    static var completions: Command {
        Command(
            "completions", "Print completions for bash, zsh or fish", operands: ["SHELL"],
            details: "The package and 'make install' put these in place.",
            examples: ["source <(touchd completions bash)": "Complete touchd's commands in this shell"]
        ) { arguments throws(CommandError) in
            guard let shell = Shell(rawValue: arguments.operands[0]) else {
                throw .usage("SHELL must be bash, zsh or fish")
            }
            try Console.write(Program.touchd.completions(for: shell))
        }
    }

    static var manual: Command {
        Command(
            "manual", "Print a manual page", operands: ["[COMMAND]"],
            details: "Prints the roff source of touchd(1), or of the page of one command.",
            options: [Option("list", nil, "Print the commands that have a page")],
            examples: ["touchd manual run | man -l -": "Read a page without installing it"]
        ) { arguments throws(CommandError) in
            let program = Program.touchd
            if arguments.has("list") { return try Console.write(program.commands.map { $0.name + "\n" }.joined()) }
            try Console.write(program.manual(for: try arguments.operands.first.map(program.command)))
        }
    }
}

extension Command.Option {
    static var config: Self {
        Self("config", "FILE", "The region file (default: /etc/touchd/regions.yaml, else a built-in one)")
    }
    static var socket: Self { Self("socket", "PATH", "The daemon's socket") }
    static var json: Self { Self("json", nil, "Print JSON") }
    static var surface: Self { Self("surface", "NAME", "Use this surface of the region file") }
    static var size: Self { Self("size", "WxH", "The size in points, in place of the region file's") }
    static var explain: Self {
        Self("explain", nil, "Say on stderr what each contact hit, and why each gesture won or failed")
    }
    static var speed: Self {
        Self("speed", "N", "Play N times as fast; 'max' goes as fast as the slowest client reads", choices: ["max"])
    }
}
