#include "scenario/shard.h"

#include <set>
#include <sstream>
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
    std::istringstream text(shard);
    int hand = 0;
    int hands = 0;
    if (char slash = 0; !(text >> hand >> slash >> hands) || !text.eof() || slash != '/' || hand < 1 || hand > hands)
        throw InputError("--shard {}: write I/N, from 1/N to N/N", shard);
    int dealt = 0;
    std::vector<Experiment> mine;
    for (Experiment& experiment : experiments) {
        std::set<std::size_t> own;
        for (std::size_t index = 0; index < experiment.variants.size(); ++index) {
            if ((index != experiment.baseline || experiment.variants.size() == 1) && dealt++ % hands == hand - 1)
                own.insert(index);
        }
        if (own.empty()) continue;
        experiment.variantsInAllShards = experiment.variants.size();
        keepOnly(experiment, own);
        experiment.shard = shard;
        mine.push_back(std::move(experiment));
    }
    return mine;
}

}  // namespace drawbench
