import TouchProtocol

/// A region that acts when a finger lifts inside it, however long the finger stayed or wandered.
public struct Button: Component, BuiltInComponent {
    /// A region with the daemon's `press`.
    public let body: Region

    /// Makes a button. A scroll, drag or long press that is recognized first cancels it, and `action` does not run.
    ///
    /// - Parameters:
    ///   - title: What errors, tests and the drawing call it. Unlike a name, it may change, and may be another button's too.
    ///   - isPressed: True from the landing to the lift or cancellation, while the finger is inside. It is false again
    ///     before the lift's `action` runs.
    ///   - action: Runs at the lift, or for each repeat if the button has repeated.
    public init(_ title: String? = nil, isPressed: Binding<Bool>? = nil, action: @escaping () -> Void) {
        body = Region().changing { $0.title = title }.attaching { context in
            var repeats = 0
            let leaf = Leaf(.press, ["repeat": context.repetition], context.priority) { event in
                isPressed?.wrappedValue = !event.endsRun && event.isInside == true
                let before = event.startsRun ? 0 : repeats
                repeats = event.repeats ?? 0
                if event.phase == .ended ? repeats == 0 : event.phase == .changed && repeats > before { action() }
            }
            return [leaf]
        }
    }

    /// Makes a button that has the size and the shape of its label.
    public init(
        _ title: String? = nil, isPressed: Binding<Bool>? = nil, action: @escaping () -> Void,
        @RegionBuilder label: () -> [Region]
    ) {
        var region = Button(title, isPressed: isPressed, action: action).body
        region.children = label()
        region.arrangement = .layers(.center, hugs: true)
        body = region
    }
}

/// Whether a button that is held acts again and again. It stops at the lift, or as soon as the finger leaves it.
public struct ButtonRepeatBehavior: Sendable {
    let option: JSON

    /// The button repeats as the region file's `defaults` say, which is usually not at all.
    public static let automatic = ButtonRepeatBehavior(option: .null)
    /// The button repeats after 0.4 seconds, and then ten times a second.
    public static let enabled = ButtonRepeatBehavior(option: .bool(true))
    /// The button does not repeat.
    public static let disabled = ButtonRepeatBehavior(option: .bool(false))

    /// The button repeats at times of your own, in seconds. With an `after` of 0, it first acts on landing.
    public static func repeating(after: Double, every: Double) -> ButtonRepeatBehavior {
        ButtonRepeatBehavior(option: ["after": JSON(seconds: after), "every": JSON(seconds: every)])
    }
}

extension Component {
    /// Sets whether this button, or the buttons inside it, repeat.
    public func buttonRepeatBehavior(_ behavior: ButtonRepeatBehavior) -> Region {
        changing { $0.repetition = $0.repetition ?? behavior.option }
    }
}
