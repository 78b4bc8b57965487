import TouchValues

/// Why a request was not carried out.
package struct Refusal: Error {
    package enum Code: String {
        case badJSON = "bad_json"
        case badRequest = "bad_request"
        case unknownOp = "unknown_op"
        case unknownRegion = "unknown_region"
        case unknownSurface = "unknown_surface"
        case unknownDevice = "unknown_device"
        case invalidRegions = "invalid_regions"
        case forbidden
        case limit
    }

    package let code: Code
    package let message: String
    /// The names of the regions that are wrong.
    package var regions: [String]?

    package init(_ code: Code, _ message: String) {
        self.code = code
        self.message = message
    }

    package var problem: Problem {
        var problem = Problem(code: code.rawValue, message: message)
        problem.regions = regions
        return problem
    }
}
