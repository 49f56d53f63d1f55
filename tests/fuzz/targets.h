#pragma once

#include <map>
#include <string>
#include <vector>

namespace drawbench {

// Something that we parse ourselves. `read` must take any bytes, and throws only if it finds a fault of ours.
struct FuzzTarget {
    // Returns whether the input was accepted.
    bool (*read)(const std::string& bytes);
    std::string sample;
};

const std::map<std::string, FuzzTarget>& fuzzTargets();

}  // namespace drawbench
