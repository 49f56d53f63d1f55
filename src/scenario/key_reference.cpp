#include "scenario/key_reference.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/text.h"
#include "scenario/schema.h"

namespace drawbench {
namespace {

std::string valuesOf(const Json& schema) {
    if (schema.contains("$ref")) return Json::json_pointer(schema["$ref"].get<std::string>().substr(1)).back();
    std::vector<std::string> parts;
    for (const Json& choice : schema.value("enum", Json::array())) parts.push_back("`" + plainText(choice) + "`");
    for (const Json& choice : schema.value("anyOf", Json::array())) parts.push_back(valuesOf(choice));
    if (schema.value("additionalProperties", Json()).contains("$ref"))
        return "names, each a " + valuesOf(schema["additionalProperties"]);
    for (const Json& type : schema.value("type", Json::array())) parts.push_back(type);
    std::string text = join(parts, ", ");
    if (schema.contains("minimum")) text += " from " + schema["minimum"].dump();
    if (schema.contains("exclusiveMinimum")) text += " over " + schema["exclusiveMinimum"].dump();
    if (schema.contains("maximum") && schema["maximum"] < 1'000'000) text += " to " + schema["maximum"].dump();
    return text;
}

std::string rowsOf(const Json& object, const std::string& prefix) {
    std::string rows;
    for (const auto& [name, schema] : object["properties"].items()) {
        const Json fallback = schema.value("default", Json::object());
        rows += fmt::format("| `{}{}` | {} | {} | {}{} |\n", prefix, name, valuesOf(schema),
                            fallback.is_object() ? "" : "`" + plainText(fallback) + "`",
                            plainText(schema["description"]), schema.contains("x-preserves-picture") ? " **=**" : "");
        if (schema.contains("properties")) rows += rowsOf(schema, prefix + name + ".");
    }
    return rows;
}

}  // namespace

std::string keyReference() {
    const Json& schema = scenarioSchema();
    const Json& parts = schema["$defs"];
    std::string text =
        "# Scenario keys\n\n"
        "`drawbench keys` prints this page from the schema. Variants that differ only in keys marked **=** must show "
        "the\n"
        "same picture. A point is `[x, y, z]`. A color is sRGB `\"#rrggbb\"` or `\"#rrggbbaa\"`, or 3 or 4 linear "
        "numbers.\n";
    for (const auto& [title, object] : {std::pair{"Scenario", &schema},
                                        {"Layer", &parts["layer"]},
                                        {"Material", &parts["material"]},
                                        {"LOD", &parts["lod"]},
                                        {"Check", &parts["check"]},
                                        {"Generated mesh", &parts["mesh"]["anyOf"][1]}}) {
        text += fmt::format("\n## {}\n\n{}\n\n| Key | Values | Default | Meaning |\n|---|---|---|---|\n{}", title,
                            plainText(object->at("description")), rowsOf(*object, ""));
    }
    return text;
}

}  // namespace drawbench
