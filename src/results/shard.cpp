#include "results/shard.h"

#include <fmt/core.h>

#include <sstream>

namespace drawbench {

std::optional<ShardNumber> parseShardNumber(const std::string& text) {
    std::istringstream stream(text);
    ShardNumber number;
    char slash = 0;
    const bool read = stream >> number.index >> slash >> number.count && stream.eof() && slash == '/';
    return read && number.index >= 1 && number.index <= number.count ? std::optional(number) : std::nullopt;
}

std::string Shards::text() const {
    std::string all;
    for (const auto& [index, count] : numbers) all += fmt::format("{}{}/{}", all.empty() ? "" : " ", index, count);
    return all;
}

}  // namespace drawbench
