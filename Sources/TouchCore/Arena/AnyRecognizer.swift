import TouchValues

/// A recognizer of any type, whose storage the next one of that type can reuse.
///
/// An existential would put each new recognizer on the heap, and the methods of a generic class are not specialized.
/// These closures are, so a call costs no copy.
struct AnyRecognizer {
    private final class Box<Machine: Recognizer> {
        var recognizer: Machine

        init(_ recognizer: Machine) { self.recognizer = recognizer }
    }

    /// Returns the action, and the recognizer's deadline after it.
    let handle: (Input) -> (Action, deadline: Instant)
    let report: () -> Report
    let cancel: () -> Void
    let wantsNextPress: (_ point: SurfacePoint) -> Bool
    let overlap: (_ earlier: AnyRecognizer) -> Void
    private let box: AnyObject

    init<Machine: Recognizer>(_ recognizer: Machine, _ fingers: FingerGroup) {
        let box = Box(recognizer)
        self.box = box
        handle = { (box.recognizer.handle($0, fingers), box.recognizer.deadline) }
        report = { box.recognizer.report(fingers) }
        cancel = { box.recognizer.cancel() }
        wantsNextPress = { box.recognizer.wantsNextPress(at: $0) }
        overlap = { if let earlier = $0.box as? Box<Machine> { box.recognizer.overlap(earlier.recognizer) } }
    }

    /// Takes a new recognizer in place of the old. Returns false if that is of another type.
    func replace<Machine: Recognizer>(with recognizer: Machine) -> Bool {
        guard let box = box as? Box<Machine> else { return false }
        box.recognizer = recognizer
        return true
    }
}
