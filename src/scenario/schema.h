// schema/scenario.schema.json is the one table of keys: it validates, supplies defaults and generates the manual.
// It has four keywords of its own:
//   x-fixed              No variant may patch the key.
//   x-preserves-picture  The key changes how a scene is drawn, and must not change its picture.
//   x-overrides          Its defaults are not filled in, because a glTF file's own values come first.
//   x-presets            The keys that each value of `target.preset` sets.
#pragma once

#include "base/json_schema.h"

namespace drawbench {

const Json& scenarioSchema();

// The part of the scenario's schema that applies to this value, after any $ref and anyOf in `node`.
const Json& schemaFor(const Json& node, const Json& value);

// Throws an InputError that names the key.
void validate(const Json& scenario, Completeness completeness);

// The defaults of an object in the schema, such as $defs/material.
Json defaultsOf(const Json& objectSchema);

// A valid scenario with its preset and the defaults filled in.
Json withDefaults(Json scenario);

// Takes a scenario with its patches and defaults applied. The result is equal for two that must show the same picture.
std::string pictureSignature(Json resolved);

}  // namespace drawbench
