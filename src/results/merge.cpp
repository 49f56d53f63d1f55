#include "results/merge.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

namespace drawbench {
namespace {

// Appends each item whose identity the list does not have yet.
template <class Item, class Identity = std::identity>
void appendNew(std::vector<Item>& list, const std::vector<Item>& more, Identity identity = {}) {
    for (const Item& item : more) {
        if (std::ranges::count(list, std::invoke(identity, item), identity) == 0) list.push_back(item);
    }
}

// Whether `shard` is a further part of the same split of the same run.
bool isSibling(const Run& known, const Run& shard) {
    if (!known.shards || !shard.shards) return false;
    const std::vector<ShardNumber>& held = known.shards->numbers;
    const bool adds = std::ranges::all_of(shard.shards->numbers, [&](const ShardNumber& number) {
        return number.count == held.front().count && std::ranges::count(held, number) == 0;
    });
    // Each shard read only the files that its own variants need.
    const bool sameFiles = std::ranges::all_of(shard.contentHashes, [&](const auto& file) {
        return !known.contentHashes.contains(file.first) || known.contentHashes.at(file.first) == file.second;
    });
    return adds && sameFiles && *known.scenario == *shard.scenario && known.device == shard.device;
}

void joinGate(std::optional<GateResult>& joined, const GateResult& shard) {
    GateResult& gate = joined ? *joined : joined.emplace(shard);
    appendNew(gate.rows, shard.rows);
    appendNew(gate.problems, shard.problems);
    if (exitCodeOf(shard.problems) != ExitCode::Done) gate.summary = "A shard did not pass.";
}

void joinShard(Run& run, const Run& shard) {
    if (!run.shards || !shard.shards) return;
    appendNew(run.variants, shard.variants, &VariantResult::name);
    appendNew(run.comparisons, shard.comparisons,
              [](const Comparison& pair) { return std::tie(pair.variant, pair.baseline); });
    appendNew(run.notes, shard.notes);
    appendNew(run.problems, shard.problems);
    appendNew(run.shards->numbers, shard.shards->numbers);
    run.summary =
        fmt::format("Joined from shards {}. Each ratio is against its own shard's baseline.", run.shards->text());
    if (shard.gate) joinGate(run.gate, *shard.gate);
    run.contentHashes.insert(shard.contentHashes.begin(), shard.contentHashes.end());
    // Each shard saw only some of the claim's rows, and keys that this release does not know may be as partial.
    run.claim.reset();
    run.unknownKeys.reset();
}

void noteMissingShards(Run& run) {
    if (!run.shards) return;
    std::erase_if(run.problems, [](const Problem& problem) { return problem.kind == ProblemKind::MissingShard; });
    if (run.variants.size() >= run.shards->variantsInAll) return;
    run.problems.push_back({.code = ExitCode::Undecided,
                            .text = fmt::format("a shard is missing: these hold {} of {} variants", run.variants.size(),
                                                run.shards->variantsInAll),
                            .kind = ProblemKind::MissingShard});
}

}  // namespace

Report mergeReports(const std::vector<Report>& reports, const Path& folder) {
    const Report& first = reports.at(0);
    Report merged{.version = first.version, .date = first.date, .folder = folder, .unknownKeys = first.unknownKeys};
    for (Report report : reports) {
        forEachPictureName(report, [&](std::string& name) {
            name = proximate(absolute(report.folder / name), absolute(folder / ".")).generic_string();
        });
        for (Run& run : report.runs) {
            const auto sibling =
                std::ranges::find_if(merged.runs, [&](const Run& known) { return isSibling(known, run); });
            if (sibling != merged.runs.end()) {
                joinShard(*sibling, run);
            } else {
                merged.runs.push_back(std::move(run));
            }
        }
    }
    std::ranges::for_each(merged.runs, noteMissingShards);
    return merged;
}

}  // namespace drawbench
