// swift-tools-version: 6.0
import PackageDescription

func cLibrary(_ name: String, pkgConfig: String, package: String) -> Target {
    .systemLibrary(name: name, path: "Sources/CLibraries/\(name)", pkgConfig: pkgConfig, providers: [.apt([package])])
}

let package = Package(
    name: "touchd",
    products: [
        .executable(name: "touchd", targets: ["touchd"]),
        .executable(name: "touchd-mqtt", targets: ["touchd-mqtt"]),
        .library(name: "TouchClient", targets: ["TouchClient"]),
        .library(name: "TouchTesting", targets: ["TouchTesting"]),
    ],
    targets: [
        // What the core, the protocol and the system all speak of. None of those three may import another.
        .target(name: "TouchValues"),
        .target(name: "TouchCore", dependencies: ["CMtdev", "TouchValues"]),
        .target(name: "TouchProtocol", dependencies: ["TouchValues"], resources: [.embedInCode("changelog")]),
        .target(name: "TouchSystem", dependencies: ["CLinux", "TouchValues"]),

        .target(name: "TouchConfig", dependencies: ["CLibyaml", "TouchCore", "TouchProtocol", "TouchSystem"]),
        .target(name: "TouchRecordings", dependencies: ["TouchCore"]),
        .target(name: "TouchDevices", dependencies: ["CLibevdev", "CLibudev", "TouchCore", "TouchSystem"]),
        .target(name: "TouchServer", dependencies: ["TouchConfig", "TouchRecordings"]),
        .target(name: "TouchDaemon", dependencies: ["TouchDevices", "TouchServer"]),
        .target(name: "TouchTools", dependencies: ["TouchConfig", "TouchDevices", "TouchRecordings"]),
        .executableTarget(name: "touchd", dependencies: ["TouchDaemon", "TouchTools"]),
        .executableTarget(name: "touchd-mqtt", dependencies: ["CLibmosquitto", "TouchConfig"]),

        // The library, which needs none of the C libraries.
        .target(name: "TouchClient", dependencies: ["CObservationLink", "TouchProtocol", "TouchSystem"]),
        .target(name: "CObservationLink", path: "Sources/CLibraries/CObservationLink"),
        .target(name: "TouchTesting", dependencies: ["TouchClient", "TouchServer"]),
        .executableTarget(
            name: "counter", dependencies: ["TouchClient"], path: "examples/counter",
            exclude: ["regions.yaml", "README.md"]),

        cLibrary("CLibevdev", pkgConfig: "libevdev", package: "libevdev-dev"),
        cLibrary("CLibmosquitto", pkgConfig: "libmosquitto", package: "libmosquitto-dev"),
        cLibrary("CLibudev", pkgConfig: "libudev", package: "libudev-dev"),
        cLibrary("CLibyaml", pkgConfig: "yaml-0.1", package: "libyaml-dev"),
        cLibrary("CMtdev", pkgConfig: "mtdev", package: "libmtdev-dev"),
        .systemLibrary(name: "CLinux", path: "Sources/CLibraries/CLinux"),

        // Tests and measurements.
        .target(name: "TestSupport", dependencies: ["TouchDaemon", "TouchTools"], path: "Tests/Support"),
        .target(name: "CAllocationCount", path: "Tests/CAllocationCount"),
        .executableTarget(
            name: "touchd-bench", dependencies: ["CAllocationCount", "TouchConfig", "TouchRecordings", "TouchSystem"],
            path: "Tests/Benchmark"),
        .executableTarget(name: "touchd-list-bench", dependencies: ["TouchTesting"], path: "Tests/ListBenchmark"),
        .executableTarget(name: "slow-list", dependencies: ["TouchClient"], path: "Tests/SlowList"),
        .testTarget(name: "GestureTests", dependencies: ["TestSupport"], path: "Tests/Gestures"),
        .testTarget(name: "InputTests", dependencies: ["TestSupport"], path: "Tests/Input"),
        .testTarget(name: "FileTests", dependencies: ["TestSupport"], path: "Tests/Files"),
        .testTarget(name: "SocketTests", dependencies: ["TestSupport"], path: "Tests/Socket"),
        .testTarget(name: "ToolTests", dependencies: ["TestSupport", "touchd"], path: "Tests/Tools"),
        .testTarget(name: "LibraryTests", dependencies: ["TouchDaemon", "TouchTesting"], path: "Tests/Library"),
    ]
)

// A file then has to import every target that it uses, so its imports say what it depends on.
for target in package.targets where target.path == nil && target.type != .system {
    target.swiftSettings = [.enableUpcomingFeature("MemberImportVisibility")]
}

// SwiftPM recompiles a target only when a direct dependency changes, so each also gets those of its dependencies.
func names(of target: Target) -> [String] {
    target.dependencies.compactMap { if case .byNameItem(let name, _) = $0 { name } else { nil } }
}

for target in package.targets {
    let inherited = package.targets.filter { names(of: target).contains($0.name) }.flatMap { names(of: $0) }
    target.dependencies += Set(inherited).subtracting(names(of: target)).sorted().map { .byName(name: $0) }
}

// It links only with libFuzzer, which scripts/check/fuzz asks for.
if Context.environment["TOUCHD_FUZZ"] != nil {
    package.targets.append(
        .executableTarget(name: "touchd-fuzz", dependencies: ["TestSupport"], path: "Tests/Fuzz", exclude: ["seeds"]))
}
