import TouchConfig
import TouchDevices

extension KeyNames {
    package static var kernel: KeyNames { KeyNames(KernelKeys.names) }
}
