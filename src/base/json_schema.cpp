#include "base/json_schema.h"

#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "base/error.h"
#include "base/text.h"

namespace drawbench {
namespace {

bool hasType(const Json& value, const std::string& type) {
    if (type == "integer") return value.is_number() && std::trunc(value.get<double>()) == value.get<double>();
    return type == value.type_name();
}

std::vector<std::string> typesOf(const Json& schema) {
    std::vector<std::string> types;
    for (const Json& choice : schema.value("anyOf", Json::array())) types.push_back(choice.at("type"));
    for (const Json& type : schema.value("type", Json::array())) types.push_back(type);
    return types;
}

class Validator {
public:
    Validator(const Json& root, const ValidationRules& rules) : root_(root), rules_(rules) {}

    void check(const Json& value, const Json& node, const std::string& key) const {
        const Json& schema = schemaFor(node, value, root_);
        at(key, [&] { checkValue(value, schema); });
        if (value.is_object()) checkMembers(value, node, key);
        if (!value.is_array() || !schema.contains("items")) return;
        for (std::size_t index = 0; index < value.size(); ++index) {
            check(value[index], schema["items"], fmt::format("{}[{}]", key, index));
        }
    }

private:
    static std::string shown(const Json& value) {
        if (value.is_structured()) return fmt::format("an {}", value.type_name());
        return value.is_string() ? fmt::format("\"{:.60}\"", plainText(value)) : plainText(value);
    }

    static void checkValue(const Json& value, const Json& schema) {
        if (schema.contains("enum") && std::ranges::count(schema["enum"], value) == 0) {
            std::vector<std::string> choices;
            for (const Json& choice : schema["enum"]) choices.push_back(plainText(choice));
            const bool onlyQuoted = value.is_string() && std::ranges::count(choices, plainText(value)) > 0;
            throw InputError(
                "{} is not allowed; {}", shown(value),
                onlyQuoted ? "remove the quotes" : suggest(value.is_string() ? plainText(value) : "", choices));
        }
        const auto types = typesOf(schema);
        if (!types.empty() && std::ranges::none_of(types, [&](const auto& type) { return hasType(value, type); })) {
            throw InputError("expected {}, not {}", join(types, " or "), shown(value));
        }
        const auto limit = [&](const char* name, const Json& actual, auto holds, const char* wording) {
            if (schema.contains(name) && !holds(actual.get<double>(), schema[name].get<double>())) {
                throw InputError(fmt::runtime(wording), schema[name].dump(), actual.dump());
            }
        };
        if (value.is_number()) {
            limit("minimum", value, std::greater_equal(), "must be at least {}, not {}");
            limit("exclusiveMinimum", value, std::greater(), "must be more than {}, not {}");
            limit("maximum", value, std::less_equal(), "must be at most {}, not {}");
        } else if (value.is_array()) {
            limit("minItems", value.size(), std::greater_equal(), "needs at least {} values, not {}");
            limit("maxItems", value.size(), std::less_equal(), "takes at most {} values, not {}");
        }
    }

    void checkMembers(const Json& object, const Json& node, const std::string& key) const {
        const Json& schema = schemaFor(node, object, root_);
        const std::string prefix = key.empty() ? "" : key + ".";
        for (const auto& [name, value] : object.items()) {
            const Json* member = schemaOfMember(schema, name);
            if (member == nullptr && schema.contains("additionalProperties")) {
                throw InputError("{}{}: unknown key; {}", prefix, name, suggest(name, keysOf(schema["properties"])));
            }
            if (member == nullptr) continue;
            if (rules_.checkName) at(key, [&] { rules_.checkName(name, node); });
            check(value, *member, prefix + name);
        }
        for (const Json& name : schema.value("required", Json::array())) {
            if (rules_.completeness == Completeness::Whole && !object.contains(name)) {
                throw InputError("{}{}: this key is required; add it", prefix, plainText(name));
            }
        }
    }

    const Json& root_;
    const ValidationRules& rules_;
};

void requireImplemented(const Json& schema, const std::set<std::string>& annotations, const std::string& place) {
    static const std::set<std::string> implemented{"$defs",    "$ref",     "additionalProperties",
                                                   "anyOf",    "enum",     "exclusiveMinimum",
                                                   "items",    "maxItems", "maximum",
                                                   "minItems", "minimum",  "properties",
                                                   "required", "type"};
    const auto refuse = [&](const std::string& what) {
        throw std::logic_error(fmt::format("{}: the schema checker does not implement {}", place, what));
    };
    if (!schema.is_object()) refuse("a schema that is no object");
    std::vector<std::string> keywords = keysOf(schema);
    std::erase_if(keywords, [&](const std::string& keyword) { return annotations.contains(keyword); });
    for (const std::string& keyword : keywords) {
        if (!implemented.contains(keyword)) refuse("the keyword " + keyword);
        if ((keyword == "$ref" || keyword == "anyOf") && keywords.size() > 1)
            refuse("other keywords beside " + keyword);
    }
    std::set<std::string> types;
    for (const Json& choice : schema.value("anyOf", Json::array())) {
        if (!choice.contains("type") || !choice["type"].is_string() || !types.insert(choice["type"]).second)
            refuse("an anyOf whose alternatives do not each have a type of their own");
    }
    if (schema.contains("properties") && schema.value("additionalProperties", Json(false)) != Json(false))
        refuse("additionalProperties beside properties, unless it is false");

    for (const char* keyword : {"$defs", "properties", "anyOf"}) {
        const Json children = schema.value(keyword, Json::object());
        for (const auto& [name, child] : children.items())
            requireImplemented(child, annotations, fmt::format("{}/{}/{}", place, keyword, name));
    }
    if (schema.contains("items")) requireImplemented(schema["items"], annotations, place + "/items");
    if (schema.contains("additionalProperties") && !schema.contains("properties"))
        requireImplemented(schema["additionalProperties"], annotations, place + "/additionalProperties");
}

}  // namespace

Json parseSchema(std::string_view text, const std::vector<std::string>& annotations) {
    std::set<std::string> all{"$schema", "default", "description", "title"};
    all.insert(annotations.begin(), annotations.end());
    Json schema = Json::parse(text);
    requireImplemented(schema, all, "#");
    return schema;
}

void validate(const Json& document, const Json& schema, const ValidationRules& rules) {
    Validator(schema, rules).check(document, schema, "");
}

const Json& schemaFor(const Json& node, const Json& value, const Json& root) {
    const Json& schema =
        node.contains("$ref") ? root.at(Json::json_pointer(node["$ref"].get<std::string>().substr(1))) : node;
    if (!schema.contains("anyOf")) return schema;
    const auto match =
        std::ranges::find_if(schema["anyOf"], [&](const Json& c) { return hasType(value, c.at("type")); });
    return match != schema["anyOf"].end() ? *match : schema;
}

const Json* schemaOfMember(const Json& schema, const std::string& key) {
    if (schema.contains("properties")) return schema["properties"].contains(key) ? &schema["properties"][key] : nullptr;
    return schema.contains("additionalProperties") ? &schema["additionalProperties"] : nullptr;
}

}  // namespace drawbench
