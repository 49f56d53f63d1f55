#pragma once

#include <optional>
#include <string>

namespace drawbench {

// Runs a shell command and returns its standard output, or nullopt if it failed or does not exist.
std::optional<std::string> runShell(const std::string& command);

}  // namespace drawbench
