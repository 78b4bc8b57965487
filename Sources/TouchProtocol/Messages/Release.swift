package enum Release {
    /// From the first line of debian/changelog, since dpkg can read the version nowhere else.
    package static let version = String(
        decoding: PackageResources.changelog.drop { $0 != UInt8(ascii: "(") }.dropFirst()
            .prefix { $0 != UInt8(ascii: ")") }, as: UTF8.self)
    package static let protocolVersion = 1
}
