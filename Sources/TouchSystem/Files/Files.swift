import CLinux
import Glibc
import TouchValues

/// Questions about paths.
package enum Files {
    package enum Kind {
        case regular, directory, socket, other
    }

    /// Follows links. Nil if there is nothing at the path.
    package static func kind(of path: String) -> Kind? {
        var status = stat()
        guard stat(path, &status) == 0 else { return nil }
        return [S_IFREG: .regular, S_IFDIR: .directory, S_IFSOCK: .socket][status.st_mode & S_IFMT] ?? .other
    }

    package static func isGroupWritable(_ path: String) -> Bool {
        var status = stat()
        return stat(path, &status) == 0 && status.st_mode & S_IWGRP != 0
    }

    /// Whether a path lies in memory, or on an overlay, whose changes are kept in memory on most machines that have one.
    package static func isLostAtReboot(_ path: String) -> Bool {
        // The magic numbers of overlayfs, tmpfs and ramfs.
        [0x794c_7630, 0x0102_1994, 0x8584_58f6].contains(touchd_file_system_type(path))
    }

    package static func canList(_ path: String) -> Bool {
        kind(of: path) == .directory && access(path, R_OK | X_OK) == 0
    }
    package static func canWrite(_ path: String) -> Bool { access(path, W_OK) == 0 }

    /// The path with every link followed.
    package static func resolve(_ path: String) -> String? {
        guard let resolved = realpath(path, nil) else { return nil }
        defer { free(resolved) }
        return String(cString: resolved)
    }

    package static func linkTarget(of path: String) -> String? {
        var bytes = [CChar](repeating: 0, count: Int(PATH_MAX))
        let count = readlink(path, &bytes, bytes.count)
        return count > 0 ? String(decoding: bytes[..<count].map(UInt8.init(bitPattern:)), as: UTF8.self) : nil
    }

    package static func names(in directory: String) -> [String] {
        guard let stream = opendir(directory) else { return [] }
        defer { closedir(stream) }
        var names: [String] = []
        while let entry = readdir(stream) {
            let start = UnsafeRawPointer(entry) + (MemoryLayout<dirent>.offset(of: \.d_name) ?? 0)
            names.append(String(cString: start.assumingMemoryBound(to: CChar.self)))
        }
        return names.filter { $0 != "." && $0 != ".." }.sorted()
    }

    /// The text of a small file, such as one under `/sys`.
    package static func text(of path: String) -> String? {
        (try? Descriptor(opening: path).readAll(limit: 1 << 20)).map { String(decoding: $0, as: UTF8.self) }
    }

    /// Gives a file new contents all at once. With `durably`, a power cut leaves either the old or the new.
    package static func replace(_ path: String, with bytes: [UInt8], durably: Bool) throws(SystemError) {
        let draft = path + ".new"
        let file = try Descriptor(opening: draft, to: .create)
        try file.write(bytes)
        if durably { try systemCall { fsync(file.number) } }
        try systemCall { rename(draft, path) }
    }

    /// Waits until a file, or the names in a folder, are on the disk.
    package static func sync(_ path: String) throws(SystemError) {
        let file = try Descriptor(opening: path, to: .readWithoutBlocking)
        try systemCall { withExtendedLifetime(file) { fsync(file.number) } }
    }

    /// Removes a file, or empties it if its folder cannot be changed.
    package static func discard(_ path: String) {
        if unlink(path) != 0 { truncate(path, 0) }
    }

    package static func makeDirectory(_ path: String, mode: UInt32 = 0o700) throws(SystemError) {
        if mkdir(path, mode) != 0, case let error = SystemError(), kind(of: path) != .directory { throw error }
    }

    package static func lastComponent(of path: String) -> String {
        path.split(separator: "/").last.map(String.init) ?? path
    }

    /// Tells one file from another that has since taken its name.
    static func identity(of path: String) -> [UInt64]? {
        var status = stat()
        return lstat(path, &status) == 0 ? [UInt64(status.st_dev), UInt64(status.st_ino)] : nil
    }
}
