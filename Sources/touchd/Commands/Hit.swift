import TouchTools
import TouchValues

extension Command {
    static var hit: Command {
        Command(
            "hit", "Say what a touch at a point would reach", operands: ["X", "Y"],
            details:
                "X and Y are points on the surface. Lists the region that is hit and its ancestors, with their gestures.",
            options: [.config, .surface, .size, .enable, .disable, .json],
            examples: ["touchd hit 90 90 --config panel.yaml": "See who gets a touch"], run: testHit)
    }

    private static func testHit(_ arguments: Arguments) throws(CommandError) {
        guard let x = Double(decimal: arguments.operands[0]), let y = Double(decimal: arguments.operands[1]) else {
            throw .usage("X and Y must be numbers")
        }
        let layout = try arguments.layout(of: arguments.switching(arguments.configuration()))
        try layout.printHit(at: SurfacePoint(x: x, y: y), asJSON: arguments.has("json"))
    }
}
