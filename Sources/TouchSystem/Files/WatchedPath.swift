/// The places at which a change can alter what a path leads to.
///
/// Editors save by renaming, and deployments swap links, folders and mounts, so that is every step of the path.
struct WatchedPath: Sendable {
    private(set) var places: Set<Inotify.Place> = []
    /// The watch on the path itself, if it is a folder.
    private(set) var folderWatch: Int32?
    let identity: [UInt64]?
    /// Whether the kernel will say of each file if it is open for writing.
    private(set) var mayLease = true

    /// Adds the watches, which may wait for the disk. `isEntry` is for a folder, and says which of its files count.
    init(_ path: String, isEntry: ((String) -> Bool)?, _ inotify: Inotify) {
        identity = Self.identity(of: path)
        func watch(_ name: String, in path: String, forWrites: Bool) {
            if let number = inotify.add(path, forWrites: forWrites) {
                places.insert(Inotify.Place(watch: number, name: name))
            }
        }
        var directory = ""
        var rest = path.split(separator: "/").map(String.init)[...]
        var linksLeft = 40
        while let name = rest.popFirst() {
            watch(name, in: directory + "/", forWrites: rest.isEmpty)
            let step = directory + "/" + name
            guard linksLeft > 0, let target = Files.linkTarget(of: step) else {
                directory = step
                continue
            }
            linksLeft -= 1
            rest = (target.split(separator: "/").map(String.init) + rest)[...]
            if target.first == "/" { directory = "" }
        }
        if isEntry != nil {
            watch("", in: path + "/", forWrites: true)
            folderWatch = inotify.add(path + "/", forWrites: true)
        }
        let files = isEntry.map { Files.names(in: path).filter($0).map { path + "/" + $0 } } ?? [path]
        for file in files where Files.kind(of: file) == .regular {
            if isEntry != nil { watch(Files.lastComponent(of: file), in: path, forWrites: true) }
            // A file that is mounted here, or has a hard link, is written through another directory.
            watch("", in: file, forWrites: true)
            mayLease = mayLease && Files.mayLease(file)
        }
    }

    static func identity(of path: String) -> [UInt64]? { Files.resolve(path).flatMap(Files.identity) }
}
