#include "worker/system/shell.h"

#include <array>
#include <cstdio>

#include "worker/system/affinity.h"

namespace drawbench {

std::optional<std::string> runShell(const std::string& command) {
#ifdef _WIN32
    return std::nullopt;
#else
    const OffDrawingCores elsewhere;
    // The worker's standard input carries the protocol, so the command must not inherit it.
    // NOLINTNEXTLINE(bugprone-command-processor): callers quote whatever is not a constant.
    FILE* pipe = popen(("exec </dev/null 2>/dev/null; " + command).c_str(), "r");
    if (pipe == nullptr) return std::nullopt;
    std::string output;
    std::array<char, 4096> line{};
    while (std::fgets(line.data(), line.size(), pipe) != nullptr) output += line.data();
    return pclose(pipe) == 0 ? std::optional(output) : std::nullopt;
#endif
}

}  // namespace drawbench
