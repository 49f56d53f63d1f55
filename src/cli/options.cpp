#include "cli/options.h"

#include <fmt/core.h>

#include "base/text.h"

namespace drawbench {

void complain(std::string_view message) {
    std::fflush(stdout);
    // With nowhere left to complain, a failure is ignored.
    std::fprintf(stderr, "%s\n", printable(message).c_str());
}

}  // namespace drawbench
