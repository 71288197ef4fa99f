// Generated from the Rust types: PLAZA_UPDATE=1 cargo test -p plaza-protocol
// swift-format-ignore-file

enum Limits {
    static let seats: Int = 40
    static let walkStepMicros: Double = 266667
    static let runStepMicros: Double = 133333
    static let renderDelayMs: Double = 350
    static let jitterMs: Double = 80
    static let sayGapMs: Double = 2000
    static let emoteGapMs: Double = 1000
    static let showGapMs: Double = 1000
    static let showSameFigureGapMs: Double = 60000
    static let dressGapMs: Double = 1000
    static let helloWithinMs: Double = 10000
    static let idleAfterMs: Double = 120000
    static let pingWithinMs: Double = 240000
    static let seatHoldMs: Double = 10000
    static let insideHoldMs: Double = 600000
    static let closeComingBack: Int = 4000
    static let closeGoingInside: Int = 4001
    static let reportableMs: Double = 600000
    static let messageBytesMax: Int = 32768
    static let nestingMax: Int = 8
    static let idCharsMax: Int = 22
    static let guestCharsMin: Int = 16
    static let guestCharsMax: Int = 64
    static let hiddenMax: Int = 1000
    static let blockedMax: Int = 200
    static let poolCharsMax: Int = 32
    static let itemCharsMax: Int = 32
    static let echoes: Int = 8
    static let visitMsMax: Double = 60000
    static let visitStepsMin: Int = 3
    static let echoLifeMs: Double = 604800000
}
