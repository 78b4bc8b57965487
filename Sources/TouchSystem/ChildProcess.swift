import Glibc

/// Starts other programs, and collects them when they end.
package enum ChildProcess {
    package enum Outcome: Equatable {
        case exited(Int32)
        case killed(signal: Int32)
    }

    /// The child gets no input, default signal handling, and these variables on top of this process's own.
    package static func start(
        _ arguments: [String], adding variables: [String: String] = [:], output: Descriptor? = nil
    ) throws(SystemError)
        -> Int32
    {
        var attributes = posix_spawnattr_t()
        var actions = posix_spawn_file_actions_t()
        posix_spawnattr_init(&attributes)
        posix_spawn_file_actions_init(&actions)
        defer {
            posix_spawnattr_destroy(&attributes)
            posix_spawn_file_actions_destroy(&actions)
        }
        var signals = sigset_t()
        sigemptyset(&signals)
        posix_spawnattr_setsigmask(&attributes, &signals)
        sigaddset(&signals, SIGPIPE)
        posix_spawnattr_setsigdefault(&attributes, &signals)
        posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF))
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0)
        if let output {
            posix_spawn_file_actions_adddup2(&actions, output.number, STDOUT_FILENO)
            posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0)
        }

        let inherited = environment.filter { variables[String($0.prefix { $0 != "=" })] == nil }
        let argumentList = arguments.map { strdup($0) } + [nil]
        let variableList = (inherited + variables.map { "\($0)=\($1)" }).map { strdup($0) } + [nil]
        defer { for text in argumentList + variableList { free(text) } }
        var child: pid_t = 0
        let result = posix_spawnp(&child, arguments.first ?? "", &actions, &attributes, argumentList, variableList)
        guard result == 0 else { throw SystemError(result) }
        return child
    }

    /// A child that has ended, if there is one.
    package static func reap() -> (id: Int32, outcome: Outcome)? {
        var status: Int32 = 0
        let child = waitpid(-1, &status, WNOHANG)
        return child > 0 ? (child, outcome(of: status)) : nil
    }

    /// Runs a program to its end. Returns nil if it cannot be started.
    package static func run(_ arguments: [String], adding variables: [String: String] = [:], output: Descriptor? = nil)
        -> Outcome?
    {
        guard let child = try? start(arguments, adding: variables, output: output) else { return nil }
        var status: Int32 = 0
        return (try? systemCall { waitpid(child, &status, 0) }).map { _ in outcome(of: status) }
    }

    /// What a program prints. Nil if it fails.
    package static func output(of arguments: [String], adding variables: [String: String]) -> String? {
        guard let file = try? Descriptor.memoryFile(named: "output"),
            run(arguments, adding: variables, output: file) == .exited(0), lseek(file.number, 0, SEEK_SET) == 0
        else { return nil }
        return (try? file.readAll(limit: 1 << 20)).map { String(decoding: $0, as: UTF8.self) }
    }

    private static func outcome(of status: Int32) -> Outcome {
        status & 0x7f == 0 ? .exited(status >> 8 & 0xff) : .killed(signal: status & 0x7f)
    }

    private static var environment: [String] {
        Array(sequence(first: environ) { $0 + 1 }.lazy.map(\.pointee).prefix { $0 != nil }).compactMap {
            $0.map { String(cString: $0) }
        }
    }
}
