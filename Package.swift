// swift-tools-version: 6.0
import PackageDescription

let package = Package(
    name: "touchd",
    targets: [
        // Values that every stage shares.
        .target(name: "TouchText"),
        .target(name: "TouchJSON", dependencies: ["TouchText"]),
        .target(name: "TouchGeometry"),
        .target(name: "InputEvents", dependencies: ["TouchGeometry"]),
        .target(name: "GestureEvents", dependencies: ["TouchGeometry"]),

        // The stages. None has a clock, a descriptor or a thread.
        .target(name: "GestureCore", dependencies: ["GestureEvents", "TouchGeometry", "TouchText"]),
    ]
)
