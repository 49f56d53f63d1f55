#pragma once

#include "base/json.h"

namespace drawbench {

// Sets a dotted key. An object replaces what was there, null removes it, and `*` matches every name in a map.
void applyPatch(Json& scenario, const std::string& dottedKey, const Json& value);

// "KEY=VALUE", where VALUE is JSON or else a string. Under `sweep`, `budgets` and `variants.NAME`, the rest of the key
// is one name, dots and all.
void applySetting(Json& scenario, const std::string& setting);

// Null means "the default" wherever a key is set, but inside `variants` and `sweep` it is a patch's value.
void removeNulls(Json& scenario);

}  // namespace drawbench
