#include "scenario/schema.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/embedded.h"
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
    Validator(const Json& root, Completeness completeness) : root_(root), completeness_(completeness) {}

    void check(const Json& value, const Json& node, const std::string& key) const {
        const Json& schema = schemaFor(node, value, root_);
        at(key, [&] { checkValue(value, schema); });
        if (value.is_object())
            checkMembers(value, schema, key, node.contains("x-fixed") || &root_ != &scenarioSchema());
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

    void checkMembers(const Json& object, const Json& schema, const std::string& key, bool allowsDots) const {
        const std::string prefix = key.empty() ? "" : key + ".";
        for (const auto& [name, value] : object.items()) {
            const Json* member = schemaOfMember(schema, name);
            if (member == nullptr && schema.contains("additionalProperties")) {
                throw InputError("{}{}: unknown key; {}", prefix, name, suggest(name, keysOf(schema["properties"])));
            }
            if (member == nullptr) continue;
            if (!allowsDots && (name.empty() || name.find('.') != std::string::npos)) {
                throw InputError(
                    "{}: the name \"{}\" is empty or has a dot, so no patch could reach it; write _ for a dot", key,
                    name);
            }
            check(value, *member, prefix + name);
        }
        for (const Json& name : schema.value("required", Json::array())) {
            if (completeness_ == Completeness::Whole && !object.contains(name)) {
                throw InputError("{}{}: this key is required; add it", prefix, plainText(name));
            }
        }
    }

    const Json& root_;
    Completeness completeness_;
};

void fillMissing(Json& object, const Json& fallback) {
    for (const auto& [key, value] : fallback.items()) {
        if (!object.contains(key)) object[key] = value;
    }
}

void fillDefaults(Json& value, const Json& node) {
    const Json& schema = schemaFor(node, value);
    if (!value.is_object() || schema.contains("x-overrides")) return;
    fillMissing(value, defaultsOf(schema));
    for (const auto& item : value.items()) {
        if (const Json* member = schemaOfMember(schema, item.key())) fillDefaults(item.value(), *member);
    }
}

void erasePreserving(Json& value, const Json& node) {
    if (!value.is_object()) return;
    for (const std::string& key : keysOf(value)) {
        const Json* member = schemaOfMember(schemaFor(node, value), key);
        if (member == nullptr) continue;
        if (member->contains("x-preserves-picture")) {
            value.erase(key);
        } else {
            erasePreserving(value[key], *member);
        }
    }
}

}  // namespace

const Json& scenarioSchema() {
    static const Json schema = Json::parse(embeddedFiles().at("schema/scenario.schema.json"));
    return schema;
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

void validate(const Json& document, Completeness completeness, const Json& schema) {
    Validator(schema, completeness).check(document, schema, "");
}

Json defaultsOf(const Json& objectSchema) {
    Json defaults = Json::object();
    if (!objectSchema.contains("properties")) return defaults;
    for (const auto& [key, member] : objectSchema["properties"].items()) {
        if (member.contains("default")) defaults[key] = member["default"];
    }
    return defaults;
}

Json withDefaults(Json scenario) {
    const Json& presets = scenarioSchema()["properties"]["target"]["properties"]["preset"]["x-presets"];
    const Json preset = presets.value(scenario.value("target", Json::object()).value("preset", ""), Json::object());
    for (const auto& [section, values] : preset.items()) fillMissing(scenario[section], values);
    fillDefaults(scenario, scenarioSchema());
    return scenario;
}

std::string pictureSignature(Json resolved) {
    erasePreserving(resolved, scenarioSchema());
    // Sorted, because patches leave keys in any order.
    return plainText(Json(nlohmann::json(resolved)));
}

}  // namespace drawbench
