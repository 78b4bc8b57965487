import TouchCore
import TouchSystem
import TouchValues

/// Makes twins, and keeps them in the unit's file descriptor store, so that they outlast a restart or a crash.
///
/// A twin that went with its daemon would leave a finger down on the desktop, or click its button, and programs that
/// opened it themselves would go deaf.
package final class TwinStore {
    private static var endingSuffix: String { "-ending" }

    private let loop: EventLoop
    private let notifier = ServiceManager.Notifier()
    private let retired: RetiredTwins
    /// The last daemon's twins that no device has taken over yet, by their keys.
    private var inherited: [String: Twin] = [:]

    /// Ends the contacts that the last daemon has left on its twins.
    package init(on loop: EventLoop) throws(SystemError) {
        self.loop = loop
        retired = try RetiredTwins(on: loop)
        let stored = ServiceManager.storedDescriptors()
        for (key, uinput) in stored where !key.hasSuffix(Self.endingSuffix) {
            let ending = stored[key + Self.endingSuffix].map(TwinEnding.init)
            let twin = try Twin(VirtualDevice(inherited: uinput), key: key, ending: ending, on: loop)
            ending?.play(to: twin.output, at: Clock.now)
            twin.flush()
            inherited[key] = twin
        }
    }

    /// See `Twin.key`. It covers all that the twin, and what the udev rule says of it, are made from.
    static func key(of original: EventDevice, _ model: TwinModel) -> String {
        let properties = original.node.properties.map { "\($0)=\($1)" }
        let axes = (model.corrected ?? original.description).axes.map { "\($0.code)=\($1.min),\($1.max)" }
        let facts = [original.node.sysfsPath, model.corrected?.name ?? ""] + (properties + axes).sorted()
        return "twin-" + facts.joined(separator: "\n").digest
    }

    func twin(of original: EventDevice, _ model: TwinModel) throws(SystemError) -> Twin {
        let key = Self.key(of: original, model)
        let twin = if let old = inherited.removeValue(forKey: key) { old } else { try make(key, of: original, model) }
        twin.isTouchpad = model.isTouchpad
        return twin
    }

    /// The twin goes once the desktop has read its last events.
    func retire(_ twin: Twin) {
        for name in [twin.key, twin.key + Self.endingSuffix] { notifier.removeFromStore(name) }
        retired.add(twin)
    }

    /// Retires the last daemon's twins whose devices have gone, or are no longer shared in that way.
    package func retireUnclaimed() {
        inherited.values.forEach(retire)
        inherited = [:]
    }

    /// For a daemon that is about to exit. The twins stay for the next one.
    package func leave(_ twins: [Twin]) {
        for twin in twins {
            twin.device.leave()
            retired.add(twin)
        }
        retired.waitUntilRead()
    }

    private func make(_ key: String, of original: EventDevice, _ model: TwinModel) throws(SystemError) -> Twin {
        let device: VirtualDevice
        if let corrected = model.corrected {
            device = try VirtualDevice(corrected, phys: original.node.path)
        } else {
            // Not a fresh description: asking for a descriptor's keys takes the key events out of its queue.
            original.handle.prepareForCopying(original.description)
            device = try VirtualDevice(like: original.handle, phys: original.node.path)
        }
        guard notifier.isListenedTo else { return try Twin(device, key: key, ending: nil, on: loop) }
        let ending = TwinEnding(try .memoryFile(named: key))
        let twin = try Twin(device, key: key, ending: ending, on: loop)
        notifier.store(ending.file, as: key + Self.endingSuffix)
        notifier.store(device.uinput, as: key)
        return twin
    }
}
