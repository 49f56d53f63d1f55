// schema/scenario.schema.json is the one table of keys: it validates, supplies defaults and generates the manual.
// Beyond JSON Schema it uses x-fixed (no variant may patch the key), x-preserves-picture, x-overrides (defaults are
// not filled in, because the model's own values come first) and x-presets.
#pragma once

#include "base/json_schema.h"

namespace drawbench {

const Json& scenarioSchema();

// These two are base/json_schema.h's, for the scenario's schema.
const Json& schemaFor(const Json& node, const Json& value);
void validate(const Json& scenario, Completeness completeness);

// The defaults of an object in the schema, such as $defs/material.
Json defaultsOf(const Json& objectSchema);

// A valid scenario with its preset and the defaults filled in.
Json withDefaults(Json scenario);

// Equal for two resolved scenarios that must show the same picture.
std::string pictureSignature(Json resolved);

}  // namespace drawbench
