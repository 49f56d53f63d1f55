#include "scenario/shard.h"

#include <set>
#include <utility>

#include "base/error.h"

namespace drawbench {
namespace {

void keepOnly(Experiment& experiment, const std::set<std::size_t>& own) {
    std::erase_if(experiment.pairings, [&](const Pairing& pairing) { return !own.contains(pairing.variant); });
    std::set<std::size_t> kept = own;
    kept.insert(experiment.baseline);
    for (const Pairing& pairing : experiment.pairings) kept.insert(pairing.baseline);

    const auto renumber = [&](std::size_t& index) {
        index = static_cast<std::size_t>(std::distance(kept.begin(), kept.find(index)));
    };
    renumber(experiment.baseline);
    for (Pairing& pairing : experiment.pairings) {
        renumber(pairing.variant);
        renumber(pairing.baseline);
    }
    const std::vector<Variant> all = std::exchange(experiment.variants, {});
    for (const std::size_t index : kept) experiment.variants.push_back(all[index]);
}

}  // namespace

std::vector<Experiment> shardOf(std::vector<Experiment> experiments, const std::string& shard) {
    const auto number = parseShardNumber(shard);
    if (!number) throw InputError("--shard {}: write I/N, from 1/N to N/N", shard);
    int assigned = 0;
    std::vector<Experiment> mine;
    for (Experiment& experiment : experiments) {
        std::set<std::size_t> own;
        for (std::size_t index = 0; index < experiment.variants.size(); ++index) {
            // Every shard measures the baseline, so it takes no turn unless it is the only variant.
            if (index == experiment.baseline && experiment.variants.size() > 1) continue;
            if (assigned % number->count + 1 == number->index) own.insert(index);
            ++assigned;
        }
        if (own.empty()) continue;
        experiment.shards = Shards{.numbers = {*number}, .variantsInAll = experiment.variants.size()};
        keepOnly(experiment, own);
        mine.push_back(std::move(experiment));
    }
    return mine;
}

}  // namespace drawbench
