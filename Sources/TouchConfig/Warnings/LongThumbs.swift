import TouchCore
import TouchValues

extension SurfaceSpec {
    /// The sliders whose thumb leaves them no room. That is an error if it is so at every size that the surface might have.
    var longThumbs: [Diagnostic] {
        var hasThumb = false
        regions.forEachRegion { hasThumb = hasThumb || $0.gestures.contains(where: \.hasThumb) }
        guard hasThumb else { return [] }
        let found = possibleMetrics.map { Self.longThumbs(of: regions, in: Rect(size: $0.size), grid: nil, $0) }
        let marks = found.map { Set($0.map(\.mark)) }
        return found[0].map { thumb in
            Diagnostic(
                thumb.message, at: thumb.mark,
                severity: marks.allSatisfy { $0.contains(thumb.mark) } ? .error : .warning)
        }
    }

    private static func longThumbs(
        of regions: [RegionSpec], in parent: Rect, grid: GridSpec?, _ metrics: SurfaceMetrics
    )
        -> [Diagnostic]
    {
        var found: [Diagnostic] = []
        regions.place(in: parent, grid: grid, metrics) { region, frame in
            for gesture in region.gestures where gesture.hasThumb {
                guard let (slider, thumb) = gesture.options.control?.lengths(in: frame, metrics), thumb >= slider else {
                    continue
                }
                let message =
                    "the 'thumb' of \(region.name.quoted) is \(thumb.brief) points long, and its slider only \(slider.brief); "
                    + "shorten the thumb, or check the slider's 'axis'"
                found.append(Diagnostic(message, at: gesture.mark))
            }
            found += longThumbs(of: region.children, in: frame, grid: region.grid, metrics)
        }
        return found
    }
}

extension GestureSpec {
    fileprivate var hasThumb: Bool {
        if case .slider(_, let thumb) = options.control?.form { thumb.amount > 0 } else { false }
    }
}
