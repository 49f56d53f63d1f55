// schema/scenario.schema.json is the one table of keys: it validates, supplies defaults and generates the manual.
// Beyond JSON Schema it uses x-fixed (no variant may patch the key), x-preserves-picture, x-overrides (defaults are
// not filled in, because the model's own values come first) and x-presets.
#pragma once

#include "base/json.h"

namespace drawbench {

const Json& scenarioSchema();

// Follows a $ref, and picks the alternative that has the value's type: no anyOf has two of one type.
const Json& schemaFor(const Json& node, const Json& value, const Json& root = scenarioSchema());

// Null when the schema does not describe that key.
const Json* schemaOfMember(const Json& schema, const std::string& key);

// Throws an InputError that names the key. A partial document, which a patch may yet complete, can lack required keys.
enum class Completeness { Partial, Whole };
void validate(const Json& document, Completeness completeness, const Json& schema = scenarioSchema());

// The defaults of an object in the schema, such as $defs/material.
Json defaultsOf(const Json& objectSchema);

// A valid scenario with its preset and the defaults filled in.
Json withDefaults(Json scenario);

// Equal for two resolved scenarios that must show the same picture.
std::string pictureSignature(Json resolved);

}  // namespace drawbench
