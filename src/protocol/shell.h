#pragma once

#include <string>
#include <string_view>

namespace drawbench {

// Quotes any text so that a POSIX shell reads it as one literal word.
inline std::string shellQuoted(std::string_view word) {
    std::string quoted = "'";
    for (const char letter : word) quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    return quoted + "'";
}

}  // namespace drawbench
