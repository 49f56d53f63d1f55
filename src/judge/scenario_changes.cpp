#include "judge/scenario_changes.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

namespace drawbench {

std::vector<std::string> scenarioChanges(const Run& before, const Run& after) {
    constexpr std::size_t kMostShown = 12;
    std::vector<std::string> changes;
    const Json later = patchBetween(*before.scenario, *after.scenario);
    const Json earlier = patchBetween(*after.scenario, *before.scenario);
    for (const auto& [key, value] : later.items()) {
        // A list such as the keyframes is compared whole, and the order of the keys within it is no change.
        if (nlohmann::json(value) == nlohmann::json(earlier.at(key))) continue;
        changes.push_back(fmt::format("{} from {:.60} to {:.60}", key, plainText(earlier.at(key)), plainText(value)));
    }
    if (before.measured && after.measured) {
        for (const std::string& file : keysOf(patchBetween(before.contentHashes, after.contentHashes)))
            changes.push_back("the file " + file);
    }
    if (changes.size() > kMostShown) {
        changes[kMostShown] = fmt::format("and {} more", changes.size() - kMostShown);
        changes.resize(kMostShown + 1);
    }
    return changes;
}

}  // namespace drawbench
