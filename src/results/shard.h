// A shard is the share of a scenario's variants that one machine measures under --shard I/N.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace drawbench {

struct ShardNumber {
    // From 1 to `count`.
    int index = 1;
    int count = 1;

    bool operator==(const ShardNumber&) const = default;
};

// Empty unless the text is a valid "I/N".
std::optional<ShardNumber> parseShardNumber(const std::string& text);

// The shards that a run holds: one as it was measured, or several once they are joined.
struct Shards {
    std::vector<ShardNumber> numbers;
    // How many variants the scenario had before it was split, which shows whether a shard is missing.
    std::size_t variantsInAll = 0;

    // As in "1/3 2/3".
    std::string text() const;
};

}  // namespace drawbench
