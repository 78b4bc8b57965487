import TouchCore
import TouchProtocol
import TouchValues

extension Status.Region {
    /// What `status` and `layout` both say of a region. Unless it `isPlaced`, it has no frame.
    init(_ region: Region, isPlaced: Bool) {
        self.init()
        let gestures = region.spec.gestures
        name = region.spec.name
        parent = region.parent?.spec.name
        isEnabled = region.isSwitchedOn
        frame = isPlaced ? Status.Frame(origin: region.homeFrame.min, size: region.homeFrame.size) : nil
        offset = region.scroll.map { .zero + $0.offset }
        self.gestures = gestures.map { Status.Gesture(name: $0.name, type: $0.type.rawValue) }
        guard let held = region.value else { return }
        value = held.current
        range = [held.spec.range.first, held.spec.range.last]
        step = held.spec.step
        let controls = gestures.filter { $0.options.control != nil }
        if controls.count > 1 { control = controls[0].name }
    }
}

extension SurfaceLayout.Region {
    /// What a client needs to draw a region. With no `metrics` it has no lengths.
    init(_ region: Region, _ metrics: SurfaceMetrics?) {
        self.init()
        func flag(_ isSet: Bool) -> Bool? { isSet ? true : nil }
        common = Status.Region(region, isPlaced: metrics != nil)
        isOwn = flag(region.owner != .file)
        clips = flag(region.clips)
        isModal = flag(region.spec.isModal)
        isCritical = flag(region.spec.isCritical)
        isDeadZone = flag(region.spec.isDeadZone)
        data = region.spec.data.map(JSON.literal)
        shape.type = region.spec.shape.typeName
        switch region.value?.spec.form {
        case .slider(let isVertical, _): axis = isVertical ? "vertical" : "horizontal"
        case .dial(let degrees): sweep = degrees
        case nil: break
        }
        guard let metrics else { return }
        slop = region.slop > 0 ? region.slop.inHundredths : nil
        thumb = region.value?.spec.lengths(in: region.homeFrame, metrics).map {
            $0.thumb < $0.slider ? $0.thumb.inHundredths : 0
        }
        shape.radius = region.spec.shape.radius(in: region.homeFrame.size, metrics)?.inHundredths
        shape.outline = region.spec.shape.followsFrame ? nil : region.homeShape.outline
    }
}

extension Double {
    /// A length as the protocol has it, with two decimals.
    fileprivate var inHundredths: Double { (self * 100).rounded() / 100 }
}
