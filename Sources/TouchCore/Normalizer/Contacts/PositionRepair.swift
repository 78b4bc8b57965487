import TouchValues

/// Supplies the coordinates that a source of events leaves out. A recording may; a live device does not, and has no repair.
package protocol PositionRepair: AnyObject {
    /// When the next waiting touch is to land.
    var deadline: Instant { get }

    /// Fills in the coordinates that a frame's other values give away.
    func complete(_ state: inout DeviceState)
    /// Takes a new touch that lacks a coordinate. Returns where it lands now, or nil if it is to wait.
    func add(_ slot: Slot, at index: Int, _ projection: Projection, time: Instant) -> DevicePoint?
    /// Takes a frame's values, before the tracker judges them.
    func update(_ state: DeviceState, _ tracker: borrowing ContactTracker, at time: Instant)
    /// Lands the touches whose wait is over.
    func land(_ state: inout DeviceState, _ tracker: inout ContactTracker, at time: Instant)
    /// Where a touch that it has landed is now.
    func position(ofSlot index: Int) -> DevicePoint?
    func removeAll()
}
