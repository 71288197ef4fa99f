// swift-tools-version: 6.0

import PackageDescription

let package = Package(
    name: "PlazaKit",
    platforms: [.iOS(.v15), .macOS(.v12)],
    products: [.library(name: "PlazaKit", targets: ["PlazaKit"])],
    targets: [
        .target(name: "PlazaKit", path: "services/web/swift/Sources"),
        .testTarget(name: "PlazaKitTests", dependencies: ["PlazaKit"], path: "services/web/swift/Tests"),
    ]
)
