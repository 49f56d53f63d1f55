#include "cli/options.h"

#include <fmt/core.h>

#include "base/text.h"

namespace drawbench {

void complain(std::string_view message) {
    std::fflush(stdout);
    fmt::print(stderr, "{}\n", printable(message));
}

}  // namespace drawbench
