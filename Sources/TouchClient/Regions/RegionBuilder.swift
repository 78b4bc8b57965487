/// Lets regions be listed, with `if`, `switch` and `for` among them.
@MainActor @resultBuilder
public enum RegionBuilder {
    public static func buildExpression(_ region: Region) -> [Region] { [region] }
    public static func buildExpression(_ regions: [Region]) -> [Region] { regions }
    public static func buildBlock(_ parts: [Region]...) -> [Region] { parts.flatMap { $0 } }
    public static func buildOptional(_ part: [Region]?) -> [Region] { part ?? [] }
    public static func buildEither(first part: [Region]) -> [Region] { part }
    public static func buildEither(second part: [Region]) -> [Region] { part }
    public static func buildArray(_ parts: [[Region]]) -> [Region] { parts.flatMap { $0 } }
}
