// What a shader's instructions count as. docs/executed-work.md states these rules for users.
#pragma once

#include <map>

#include <optional>

#include "protocol/assets.h"
#include "protocol/tally.h"

namespace drawbench {

class SpirvModule;

// The size of a shader's code, in which a loop counts once.
struct StaticCounts {
    uint instructions = 0;
    uint textureSamples = 0;

    bool operator==(const StaticCounts&) const = default;
};

StaticCounts staticCountsOf(const Shader& shader);

// The operations and texture samples in each block of a module's code, by the block's label. A block is a run of
// instructions with no branch into it or out of it.
std::map<uint, Tally> workOfBlocks(const SpirvModule& module);

// The work of each invocation. Empty if the shader has a branch or a loop, so that only running it can tell.
std::optional<Tally> fixedWorkOf(const Shader& shader);

}  // namespace drawbench
