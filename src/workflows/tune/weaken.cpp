#include "workflows/tune/weaken.h"

#include <limits>

#include "base/log.h"

namespace drawbench {
namespace {

// A set of changes, as the unseen viewpoints show it.
struct Candidate {
    std::vector<Change> changes;
    double loss = std::numeric_limits<double>::max();
    double timeRatio = 1;

    bool isWithinLimit() const { return loss <= 1; }
    // Lower is better. Candidates within the quality limit come first, and among them the faster.
    auto rank() const { return std::pair(std::max(loss, 1.0), timeRatio); }
};

Candidate scored(Trials& trials, const Variant& written, std::vector<Change> changes) {
    Candidate candidate{std::move(changes)};
    trials.attempt([&] {
        candidate.loss =
            candidate.changes.empty() ? 0 : trials.loss(withChanges(written, candidate.changes), Viewpoints::Unseen);
    });
    return candidate;
}

// Weakens the change at `index` by as little as brings the set within the limit, or else drops it.
Candidate weakenOne(Trials& trials, const Variant& written, const std::vector<Change>& all, std::vector<Change> changes,
                    std::size_t index) {
    std::vector<Change> rest = changes;
    rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(index));
    Candidate without = scored(trials, written, rest);
    // If dropping the change is not enough, a milder form of it will not be either.
    if (!without.isWithinLimit()) return without;
    const Change given = changes[index];
    for (auto milder = std::make_reverse_iterator(std::ranges::find(all, given.patch, &Change::patch));
         milder != all.rend(); ++milder) {
        if (milder->subject != given.subject) continue;
        changes[index] = *milder;
        if (Candidate with = scored(trials, written, changes); with.isWithinLimit()) return with;
    }
    return without;
}

}  // namespace

double weakenUntilWithinLimit(Trials& trials, const Variant& written, const std::vector<Change>& all,
                              std::vector<Change>& taken) {
    const LoggedStep step("checking the picture from viewpoints that the search did not use");
    const auto planOf = [&](const std::vector<Change>& changes) {
        return trials.planOf(withChanges(written, changes), Viewpoints::Searched).plan;
    };
    const auto fastest = std::make_shared<const Plan>(planOf(taken));
    Candidate current = scored(trials, written, taken);
    while (!current.isWithinLimit()) {
        std::vector<Candidate> candidates;
        for (std::size_t index = 0; index < current.changes.size(); ++index) {
            Candidate& candidate = candidates.emplace_back(weakenOne(trials, written, all, current.changes, index));
            if (candidate.isWithinLimit())
                trials.attempt([&] {
                    candidate.timeRatio = trials.timeRatio(planOf(candidate.changes), fastest, kCarefulTimingMs);
                });
        }
        current = std::ranges::min(candidates, {}, &Candidate::rank);
    }
    taken = current.changes;
    return current.loss;
}

}  // namespace drawbench
