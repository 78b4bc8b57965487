import CLibevdev
import TouchConfig

extension KeyNames {
    /// The kernel's names, as libevdev has them.
    package static var kernel: KeyNames {
        KeyNames(
            (1...UInt16(KEY_MAX)).compactMap { code in
                libevdev_event_code_get_name(UInt32(EV_KEY), UInt32(code)).map { (String(cString: $0), code) }
            })
    }
}
