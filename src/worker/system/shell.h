#pragma once

#include <optional>
#include <string>

namespace drawbench {

// The standard output of a shell command; empty if it failed or is missing.
std::optional<std::string> runShell(const std::string& command);

}  // namespace drawbench
