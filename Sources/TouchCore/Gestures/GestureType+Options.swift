import TouchValues

extension GestureType {
    /// Registers each type of gesture. Its options lead to its recognizer, and to its keys in the region file.
    package var defaultOptions: any GestureOptions {
        switch self {
        case .touch: TouchOptions()
        case .tap: TapOptions()
        case .longPress: LongPressOptions()
        case .drag: DragOptions()
        case .swipe: SwipeOptions()
        case .pinch: PinchOptions()
        case .rotate: RotateOptions()
        case .press: PressOptions()
        case .slider: SliderOptions()
        case .dial: DialOptions()
        case .scroll: ScrollOptions()
        }
    }
}
