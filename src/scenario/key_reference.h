#pragma once

#include <string>

namespace drawbench {

// docs/keys.md: every key of the schema, with its values and default.
std::string keyReference();

}  // namespace drawbench
