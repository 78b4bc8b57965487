import CLibevdev

package enum KernelKeys {
    /// The names of the keys, such as `KEY_F5`, with their codes.
    package static var names: [(String, UInt16)] {
        (1...UInt16(KEY_MAX)).compactMap { code in
            libevdev_event_code_get_name(UInt32(EV_KEY), UInt32(code)).map { (String(cString: $0), code) }
        }
    }
}
