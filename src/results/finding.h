#pragma once

#include <string>

namespace drawbench {

// An item of the audit's checklist that the scenario's baseline does not meet.
struct Finding {
    // The item's short title.
    std::string item;
    // What was found, with the figure and the limit.
    std::string text;
    // The KEY=VALUE of a --set that would mend it.
    std::string fix;
};

}  // namespace drawbench
