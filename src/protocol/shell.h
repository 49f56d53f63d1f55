#pragma once

#include <string>
#include <string_view>

namespace drawbench {

// One word for a POSIX shell, whatever it holds.
inline std::string shellQuoted(std::string_view word) {
    std::string quoted = "'";
    for (const char letter : word) quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    return quoted + "'";
}

}  // namespace drawbench
