#include "workflows/tune/search.h"

#include "base/log.h"

namespace drawbench {
namespace {

constexpr double kQuickTimingMs = 25;
// A change must save this share of the frame time to be taken.
constexpr double kLeastGain = 0.015;
// A change that makes the frame this many times as slow is not tried again in a later pass.
constexpr double kHopelessRatio = 1.3;
// A change that is over the quality limit is shown to the user if it leaves less than this share of the frame time.
constexpr double kNotableRatio = 0.9;

// The search uses only this share of the quality limit, because other viewpoints differ by about the rest.
constexpr double kSearchedLoss = 0.95;
// Past that share, a change may still add this much loss, which is no more than noise.
constexpr double kNegligibleLoss = 0.002;
// A change that sharpens is taken if it frees this much of the limit.
constexpr double kLeastSharpening = 0.02;

// The shares of the search's time after which sharpening, the passes, and the removal of needless changes end.
constexpr double kEndOfSharpening = 0.2;
constexpr double kEndOfPasses = 0.9;
constexpr double kEndOfPruning = 1.3;
// The share of a pass's time that goes to quick timings. The rest is kept for taking what they found.
constexpr double kQuickTimingShare = 0.6;

class Search {
public:
    Search(Trials& trials, const Variant& written, const std::vector<Change>& changes, const RunOptions& options)
        : trials_(trials), written_(written), options_(options), start_(options.clock()), best_(planOf({})) {
        for (const Change& change : changes) (change.sharpens ? sharpening_ : open_).push_back(&change);
        std::ranges::stable_partition(open_, &Change::oftenPays);
    }

    SearchResult run() {
        for (const Change* change : sharpening_) {
            if (trials_.hasIdealReference() && hasTime(kEndOfSharpening))
                trials_.attempt([&] { trySharpening(*change); });
        }
        while (hasTime(kEndOfPasses) && runPass()) {
        }
        result_.finished = hasTime(kEndOfPasses);
        prune();
        return result_;
    }

private:
    struct Candidate {
        const Change* change;
        double gainForLoss;
    };

    double shareSpent() const { return (options_.clock() - start_) / options_.seconds; }

    bool hasTime(double untilShare) const {
        const double spent = shareSpent();
        options_.onProgress("searching", std::min(spent, 1.0));
        return spent < untilShare;
    }

    std::shared_ptr<const Plan> planOf(std::span<const Change> changes) const {
        return std::make_shared<const Plan>(trials_.planOf(withChanges(written_, changes), Viewpoints::Searched).plan);
    }

    double firstViewLossOf(const Variant& variant) { return trials_.loss(variant, Viewpoints::Searched, true); }
    double lossOf(const Variant& variant) { return trials_.loss(variant, Viewpoints::Searched); }

    // The changes taken so far, with this one added in place of any that has its subject.
    std::vector<Change> takenWith(const Change& change) const {
        std::vector<Change> changes = result_.taken;
        std::erase_if(changes, [&](const Change& other) { return other.subject == change.subject; });
        changes.push_back(change);
        return changes;
    }

    // Returns whether it took any change.
    bool runPass() {
        const double spent = shareSpent();
        std::vector<Candidate> candidates;
        for (const Change* change : std::vector(open_)) {
            if (!hasTime(spent + (kEndOfPasses - spent) * kQuickTimingShare)) break;
            trials_.attempt([&] { tryQuickly(*change, candidates); });
        }
        std::ranges::stable_sort(candidates, std::greater(), &Candidate::gainForLoss);
        bool took = false;
        for (const Candidate& candidate : candidates) {
            if (hasTime(kEndOfPasses)) trials_.attempt([&] { took = tryCarefully(*candidate.change) || took; });
        }
        return took;
    }

    // Adds the change to the candidates if one short timing and one viewpoint speak for it.
    void tryQuickly(const Change& change, std::vector<Candidate>& candidates) {
        const std::vector<Change> changes = takenWith(change);
        const Variant variant = withChanges(written_, changes);
        const Variant best = withChanges(written_, result_.taken);
        if (*variant.resolved == *best.resolved) return;
        ++result_.tried;
        const double ratio = trials_.timeRatio(*planOf(changes), best_, kQuickTimingMs);
        logLine("{:.3f} of the time with: {}", ratio, change.description);
        if (ratio > kHopelessRatio) std::erase(open_, &change);
        if (ratio > 1 - kLeastGain) return;
        const double loss =
            variant.pictureSignature == best.pictureSignature ? firstViewLoss_ : firstViewLossOf(variant);
        if (loss > 1) {
            rejectAsLossy(change, ratio);
            return;
        }
        // The cost is the share that it uses of what is left of the limit. Every change is charged a little, so that
        // those which lose nothing are ranked by their gain.
        constexpr double kLeastCost = 0.05;
        constexpr double kLeastLeft = 1e-3;
        const double cost = std::max(0.0, loss - firstViewLoss_) / std::max(1 - firstViewLoss_, kLeastLeft);
        candidates.push_back({&change, (1 - ratio) / (cost + kLeastCost)});
    }

    // Returns whether it took the change.
    bool tryCarefully(const Change& change) {
        const std::vector<Change> changes = takenWith(change);
        const auto plan = planOf(changes);
        // It is loaded and timed twice, because among so many trials some gain by luck.
        const double ratio = trials_.timeRatio(*plan, best_, kCarefulTimingMs);
        if (ratio > 1 - kLeastGain || trials_.timeRatio(*plan, best_, kCarefulTimingMs) > 1 - kLeastGain) return false;
        const double loss = lossOf(withChanges(written_, changes));
        if (loss > 1 || (loss > kSearchedLoss && loss > loss_ + kNegligibleLoss)) {
            rejectAsLossy(change, ratio);
            return false;
        }
        logLine("taking: {}", change.description);
        makeBest(changes);
        loss_ = loss;
        return true;
    }

    void trySharpening(const Change& change) {
        const Variant sharper = withChanges(written_, takenWith(change));
        if (firstViewLossOf(sharper) < firstViewLoss_ - kLeastSharpening && lossOf(sharper) <= 1)
            makeBest(takenWith(change));
    }

    void makeBest(const std::vector<Change>& changes) {
        firstViewLoss_ = firstViewLossOf(withChanges(written_, changes));
        best_ = planOf(changes);
        result_.taken = changes;
    }

    // Removes each change that gained only by luck, or that later ones have made useless.
    void prune() {
        for (std::size_t count = result_.taken.size(); count > 0 && hasTime(kEndOfPruning); --count) {
            std::vector<Change> rest = result_.taken;
            rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(count - 1));
            trials_.attempt([&] {
                const auto isNoSlower = [&] {
                    return trials_.timeRatio(*planOf(rest), best_, kCarefulTimingMs) < 1 + kLeastGain;
                };
                // To stay, a change must show its gain twice, as it did to be taken.
                bool needless = isNoSlower();
                if (!needless) needless = isNoSlower();
                if (needless && lossOf(withChanges(written_, rest)) <= 1) makeBest(rest);
            });
        }
    }

    void rejectAsLossy(const Change& change, double ratio) {
        logLine("over the quality limit: {}", change.description);
        std::erase(open_, &change);
        if (ratio < kNotableRatio) result_.tooLossy.push_back(change);
    }

    Trials& trials_;
    const Variant& written_;
    const RunOptions& options_;
    double start_;
    // The plan of the changes taken so far, and their loss from the first viewpoint and from all of them.
    std::shared_ptr<const Plan> best_;
    double firstViewLoss_ = firstViewLossOf(written_);
    double loss_ = firstViewLoss_;
    // The changes that are still worth trying.
    std::vector<const Change*> open_;
    std::vector<const Change*> sharpening_;
    SearchResult result_;
};

}  // namespace

Variant withChanges(const Variant& written, std::span<const Change> changes) {
    Json patch = Json::object();
    for (const Change& change : changes) patch.update(change.patch);
    return patched(written, patch);
}

SearchResult search(Trials& trials, const Variant& written, const std::vector<Change>& changes,
                    const RunOptions& options) {
    const LoggedStep step("searching among {} changes", changes.size());
    return Search(trials, written, changes, options).run();
}

}  // namespace drawbench
