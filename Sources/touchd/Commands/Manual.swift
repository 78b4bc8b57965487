import TouchTools

extension Command {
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
