// The schema checker, and the names that tie the scenario's schema to the code.
#include "scenario/schema.h"
#include "base/error.h"
#include "scenario/value_names.h"
#include "tests/support/workspace.h"

namespace drawbench {
namespace {

TEST(Schemas, WhatTheCheckerWouldPassOverIsRefused) {
    for (const auto& [schema, cause] :
         {std::pair{R"({"properties": {"a": {"items": {"pattern": "x"}}}})",
                    "#/properties/a/items: the schema checker does not implement the keyword pattern"},
          {R"({"$defs": {"a": {"anyOf": [{"type": "string", "maxLength": 3}]}}})", "maxLength"},
          {R"({"additionalProperties": {"x-fixd": true}})", "x-fixd"},
          {R"({"$ref": "#/$defs/a", "minimum": 0})", "other keywords beside $ref"},
          {R"({"anyOf": [{"type": "string"}, {"type": "string"}]})", "a type of their own"},
          {R"({"properties": {}, "additionalProperties": {"type": "string"}})", "beside properties"},
          {R"({"items": [{"type": "string"}]})", "no object"}}) {
        const char* text = schema;
        EXPECT_THAT([&] { parseSchema(text, {"x-fixed"}); },
                    testing::ThrowsMessage<std::logic_error>(HasSubstr(cause)));
    }
    // A property may have the name of a keyword.
    const Json schema = parseSchema(R"({"properties": {"pattern": {"maximum": 2, "x-fixed": true}}})", {"x-fixed"});
    EXPECT_THROW(validate({{"pattern", 3}}, schema), InputError);
}

template <class Enum>
void expectNamesAt(const char* place, const std::set<std::string>& alsoAllowed = {}) {
    std::set<std::string> names = alsoAllowed;
    for (const auto& [value, name] : namesOf(Enum{})) EXPECT_TRUE(names.insert(name).second) << name;
    EXPECT_EQ(names, scenarioSchema().at(Json::json_pointer(place)).at("enum").get<std::set<std::string>>()) << place;
}

TEST(Schemas, EveryChoiceInAScenarioHasAnEnumeratorOfItsName) {
    for (const char* place : {"/properties/path", "/$defs/layer/properties/path", "/$defs/lod/properties/path"})
        expectNamesAt<PathKind>(place);
    expectNamesAt<CullMode>("/properties/culling/properties/mode");
    expectNamesAt<InstanceFormat>("/properties/instance_format", {"auto"});
    expectNamesAt<InstanceFetch>("/properties/instance_fetch");
    expectNamesAt<Pattern>("/$defs/layer/properties/placement/properties/pattern");
    expectNamesAt<Generated>("/$defs/mesh/anyOf/1/properties/generate");
    expectNamesAt<AlphaMode>("/$defs/material/properties/alpha");
    expectNamesAt<Sides>("/$defs/material/properties/sides");
    expectNamesAt<BackFaces>("/$defs/material/properties/back_faces");
    expectNamesAt<LightingRate>("/$defs/material/properties/lighting");
    expectNamesAt<StencilUse>("/$defs/material/properties/stencil");
    expectNamesAt<Filter>("/$defs/material/properties/filter");
    expectNamesAt<Mipmaps>("/$defs/material/properties/mipmaps");
    expectNamesAt<Compression>("/$defs/material/properties/compression");
    expectNamesAt<Precision>("/$defs/material/properties/precision");
}

}  // namespace
}  // namespace drawbench
