import TouchCore
import TouchProtocol
import TouchValues

extension Status.Region {
    /// What `status` and `layout` both say of a region. Unless it `isPlaced`, it has no frame.
    init(_ region: RegionSnapshot, isPlaced: Bool) {
        self.init()
        let spec = region.spec
        name = spec.name
        parent = region.parent
        isEnabled = region.isSwitchedOn
        frame = isPlaced ? Status.Frame(origin: region.homeFrame.min, size: region.homeFrame.size) : nil
        offset = region.offset.map { .zero + $0 }
        gestures = spec.gestures.map { Status.Gesture(name: $0.name, type: $0.type.rawValue) }
        guard let first = spec.control else { return }
        value = region.value
        range = [first.range.first, first.range.last]
        step = first.step
        let controls = spec.gestures.filter { $0.options.control != nil }
        if controls.count > 1 { control = controls[0].name }
    }
}

extension SurfaceLayout.Region {
    /// What a client needs to draw a region. With no `metrics` it has no lengths.
    init(_ region: RegionSnapshot, _ metrics: SurfaceMetrics?) {
        self.init()
        func flag(_ isSet: Bool) -> Bool? { isSet ? true : nil }
        let spec = region.spec
        common = Status.Region(region, isPlaced: metrics != nil)
        isOwn = flag(!region.isInFile)
        clips = flag(spec.isClipping || spec.scrolls)
        isModal = flag(spec.isModal)
        isCritical = flag(spec.isCritical)
        isDeadZone = flag(spec.isDeadZone)
        data = spec.data.map(JSON.literal)
        shape.type = spec.shape.typeName
        switch spec.control?.form {
        case .slider(let isVertical, _): axis = isVertical ? "vertical" : "horizontal"
        case .dial(let degrees): sweep = degrees
        case nil: break
        }
        guard let metrics else { return }
        let hitSlop = metrics.points(spec.hitSlop)
        slop = hitSlop > 0 ? hitSlop.inHundredths : nil
        thumb = spec.control?.lengths(in: region.homeFrame, metrics).map {
            $0.thumb < $0.slider ? $0.thumb.inHundredths : 0
        }
        shape.radius = spec.shape.radius(in: region.homeFrame.size, metrics)?.inHundredths
        shape.outline = spec.shape.followsFrame ? nil : region.homeShape(metrics).outline
    }
}

extension Double {
    /// A length as the protocol has it, with two decimals.
    fileprivate var inHundredths: Double { (self * 100).rounded() / 100 }
}
