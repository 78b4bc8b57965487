import TouchProtocol
import TouchSystem
import TouchTools

func dispatch(_ words: [String]) throws(CommandError) {
    let program = Program.touchd
    guard let first = words.first else {
        try? Descriptor.errors.write(program.help)
        ThisProcess.exit(2)
    }
    if first == "--version" || first == "-V" { return try Console.write("touchd \(Release.version)\n") }
    if ["--help", "-h", "help"].contains(first) {
        return try Console.write(
            words.count > 1 ? program.help(for: try program.command(named: words[1])) : program.help)
    }
    let command = try program.command(named: first)
    if words.prefix(while: { $0 != "--" }).contains(where: { $0 == "--help" || $0 == "-h" }) {
        return try Console.write(program.help(for: command))
    }
    do {
        try command.action(try Arguments(words.dropFirst(), for: command))
    } catch {
        guard case .usage(let message) = error else { throw error }
        throw .usage("\(message)\nUsage: \(command.usage)")
    }
}

ThisProcess.ignoreBrokenPipes()
do {
    try dispatch(Array(CommandLine.arguments.dropFirst()))
} catch {
    switch error {
    case .usage(let message):
        try? Descriptor.errors.write("touchd: error: \(message)\nSee 'touchd --help', or 'touchd COMMAND --help'.\n")
        ThisProcess.exit(2)
    case .failure(let message):
        Log().error(message)
        ThisProcess.exit(1)
    case .reported:
        ThisProcess.exit(1)
    }
}
