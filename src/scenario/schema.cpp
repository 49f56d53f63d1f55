#include "scenario/schema.h"

#include <nlohmann/json.hpp>

#include "base/embedded.h"
#include "base/error.h"

namespace drawbench {
namespace {

// Variants and --set address a key by its dotted path, so they could not reach a name that has a dot. That does not
// matter under an x-fixed key, which no patch may change.
void requirePatchableName(const std::string& name, const Json& objectSchema) {
    if (objectSchema.contains("x-fixed") || (!name.empty() && !name.contains('.'))) return;
    throw InputError("the name \"{}\" is empty or has a dot, so no patch could reach it; write _ for a dot", name);
}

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

void eraseKeysThatPreserveThePicture(Json& value, const Json& node) {
    if (!value.is_object()) return;
    for (const std::string& key : keysOf(value)) {
        const Json* member = schemaOfMember(schemaFor(node, value), key);
        if (member == nullptr) continue;
        if (member->contains("x-preserves-picture")) {
            value.erase(key);
        } else {
            eraseKeysThatPreserveThePicture(value[key], *member);
        }
    }
}

}  // namespace

const Json& scenarioSchema() {
    static const Json schema = parseSchema(embeddedFiles().at("schema/scenario.schema.json"),
                                           {"x-fixed", "x-overrides", "x-preserves-picture", "x-presets"});
    return schema;
}

const Json& schemaFor(const Json& node, const Json& value) {
    return schemaFor(node, value, scenarioSchema());
}

void validate(const Json& scenario, Completeness completeness) {
    validate(scenario, scenarioSchema(), {completeness, requirePatchableName});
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
    eraseKeysThatPreserveThePicture(resolved, scenarioSchema());
    // Patches leave keys in any order. Json keeps that order, and converting to nlohmann::json sorts them.
    return plainText(Json(nlohmann::json(resolved)));
}

}  // namespace drawbench
