import TouchProtocol

/// A piece of a JSON Schema (draft 7).
struct Schema {
    let json: JSON

    /// One key of a map. Unless it is required it may be empty, which the parser takes for absent.
    struct Key {
        let name: String
        let summary: String
        let value: Schema
        var isRequired = false

        init(_ name: String, _ value: Schema, _ summary: String, isRequired: Bool = false) {
            (self.name, self.value, self.summary, self.isRequired) = (name, value, summary, isRequired)
        }
    }

    static let flag = Schema(json: ["type": "boolean"])
    /// `no` and `007` stay text for the parser, but not for an editor's YAML.
    static let text = Schema(json: ["type": ["string", "number", "boolean"]])
    static let number = Schema(json: ["type": "number"])
    static let positive = Schema(json: ["type": "number", "exclusiveMinimum": JSON(0)])
    static let notNegative = Schema(json: ["type": "number", "minimum": JSON(0)])

    static func named(_ definition: String) -> Schema { Schema(json: ["$ref": JSON("#/definitions/\(definition)")]) }
    static func words(_ words: [String]) -> Schema { Schema(json: ["enum": JSON(words)]) }
    static func words<Word: CaseIterable & RawRepresentable<String>>(_: Word.Type) -> Schema {
        words(Word.allCases.map(\.rawValue))
    }
    static func numbers(_ numbers: Int...) -> Schema { Schema(json: ["enum": .array(numbers.map { JSON($0) })]) }
    static func anyOf(_ choices: [Schema]) -> Schema { Schema(json: ["anyOf": .array(choices.map(\.json))]) }

    static func integer(_ range: ClosedRange<Int>) -> Schema {
        Schema(json: ["type": "integer", "minimum": JSON(range.lowerBound), "maximum": JSON(range.upperBound)])
    }

    /// A number written as text, followed by what `unit` matches.
    static func quantity(unit: String, isSigned: Bool = false) -> Schema {
        Schema(json: [
            "type": "string", "pattern": JSON("^\(isSigned ? "-?" : "")([0-9]+\\.?[0-9]*|\\.[0-9]+) ?\(unit)$"),
        ])
    }

    static func tuple(_ items: Schema...) -> Schema {
        Schema(json: [
            "type": "array", "items": .array(items.map(\.json)), "minItems": JSON(items.count),
            "maxItems": JSON(items.count),
        ])
    }

    static func map(_ keys: [Key]) -> Schema {
        let properties = keys.map { key in
            let null: JSON = ["type": "null"]
            let choices = key.isRequired ? [key.value.json] : [key.value.json, null]
            return (key: key.name, value: ["description": JSON(key.summary), "anyOf": .array(choices)] as JSON)
        }
        let required = keys.filter(\.isRequired).map(\.name)
        let map: JSON = ["type": "object", "additionalProperties": .bool(false), "properties": .object(properties)]
        return Schema(json: map + (required.isEmpty ? [:] : ["required": JSON(required)]))
    }

    var orNone: Schema { .anyOf([self, .words(["none"])]) }

    func list(count: ClosedRange<Int>? = nil) -> Schema {
        guard let count else { return Schema(json: ["type": "array", "items": json]) }
        return Schema(json: [
            "type": "array", "items": json, "minItems": JSON(count.lowerBound), "maxItems": JSON(count.upperBound),
        ])
    }
}
