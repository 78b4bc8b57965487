// swift-tools-version: 6.0
import PackageDescription

let package = Package(
    name: "touchd",
    products: [
        .executable(name: "touchd", targets: ["touchd"]),
        .library(name: "TouchClient", targets: ["TouchClient"]),
    ],
    targets: [
        // Values that every stage shares.
        .target(name: "TouchText"),
        .target(name: "TouchJSON", dependencies: ["TouchText"]),
        .target(name: "TouchGeometry"),
        .target(name: "InputEvents", dependencies: ["TouchGeometry"]),
        .target(name: "GestureEvents", dependencies: ["TouchGeometry", "TouchJSON"]),

        // The stages. None has a clock, a descriptor or a thread.
        .target(name: "GestureCore", dependencies: ["GestureEvents", "TouchGeometry", "TouchText"]),
        .target(name: "Normalizer", dependencies: ["CMtdev", "InputEvents", "TouchGeometry", "TouchText"]),
        .target(name: "Recordings", dependencies: ["InputEvents", "TouchGeometry", "TouchText"]),
        .target(name: "Documents", dependencies: ["CLibyaml", "TouchJSON"]),
        .target(name: "RegionFile", dependencies: ["Documents", "GestureCore", "Normalizer"]),
        .target(name: "Wire", dependencies: ["GestureEvents", "TouchJSON"]),
        .target(name: "Pipeline", dependencies: ["Recordings", "RegionFile", "Wire"]),

        // The system.
        .target(name: "LinuxIO", dependencies: ["CLinux", "TouchGeometry", "TouchText"]),
        .target(name: "Devices", dependencies: ["CLibevdev", "CLibudev", "InputEvents", "LinuxIO"]),
        .target(name: "ClientSocket", dependencies: ["LinuxIO", "TouchJSON"]),
        .target(name: "Daemon", dependencies: ["Devices", "Pipeline"]),

        // The command line, and its tools.
        .target(name: "Commands", dependencies: ["TouchText"]),
        .target(name: "Bindings", dependencies: ["Documents", "LinuxIO", "Wire"]),
        .target(name: "Calibration", dependencies: ["Normalizer"]),
        .target(name: "FingerScripts", dependencies: ["InputEvents"]),
        .target(name: "Pictures", dependencies: ["GestureCore", "TouchJSON"]),
        .executableTarget(
            name: "touchd",
            dependencies: [
                "Bindings", "Calibration", "ClientSocket", "Commands", "Daemon", "FingerScripts", "Pictures",
            ]),

        // The library, which needs none of the C libraries.
        .target(name: "TouchClient", dependencies: ["ClientSocket"]),
        .executableTarget(
            name: "counter", dependencies: ["TouchClient"], path: "examples/counter", exclude: ["regions.yaml"]),

        .systemLibrary(name: "CLibevdev", pkgConfig: "libevdev", providers: [.apt(["libevdev-dev"])]),
        .systemLibrary(name: "CLibudev", pkgConfig: "libudev", providers: [.apt(["libudev-dev"])]),
        .systemLibrary(name: "CLibyaml", pkgConfig: "yaml-0.1", providers: [.apt(["libyaml-dev"])]),
        .systemLibrary(name: "CMtdev", pkgConfig: "mtdev", providers: [.apt(["libmtdev-dev"])]),
        .systemLibrary(name: "CLinux"),

        // Tests and measurements.
        .target(name: "TestSupport", dependencies: ["FingerScripts", "Pictures", "Pipeline"], path: "Tests/Support"),
        .target(name: "CAllocationCount", path: "Tests/CAllocationCount"),
        .executableTarget(
            name: "touchd-bench", dependencies: ["CAllocationCount", "FingerScripts", "LinuxIO", "Pipeline"],
            path: "Tests/Benchmark"),
        .testTarget(name: "GestureTests", dependencies: ["TestSupport"], path: "Tests/Gestures"),
        .testTarget(name: "InputTests", dependencies: ["TestSupport"], path: "Tests/Input"),
        .testTarget(name: "FileTests", dependencies: ["TestSupport"], path: "Tests/Files"),
        .testTarget(name: "SocketTests", dependencies: ["TestSupport"], path: "Tests/Socket"),
        .testTarget(name: "ToolTests", dependencies: ["Bindings", "Calibration", "TestSupport"], path: "Tests/Tools"),
        .testTarget(
            name: "LibraryTests", dependencies: ["Daemon", "FingerScripts", "TouchClient"], path: "Tests/Library"),
    ]
)

// A file then has to import every target that it uses, so its imports say what it depends on.
for target in package.targets where target.path == nil && target.type != .system {
    target.swiftSettings = [.enableUpcomingFeature("MemberImportVisibility")]
}

// It links only with libFuzzer, which scripts/fuzz asks for.
if Context.environment["TOUCHD_FUZZ"] != nil {
    package.targets.append(
        .executableTarget(name: "touchd-fuzz", dependencies: ["TestSupport"], path: "Tests/Fuzz", exclude: ["seeds"]))
}
