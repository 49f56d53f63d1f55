#include "analysis/tuning/search.h"

#include <limits>

namespace drawbench {
namespace {

constexpr double kGlanceMs = 25;
constexpr double kLookMs = 120;
constexpr double kLeastGain = 0.015;
// A move that is this much slower alone is not tried again in a later pass.
constexpr double kHopeless = 1.3;

// Of the limit. Other viewpoints differ by about this much.
constexpr double kSearchedLoss = 0.95;
// Of the time; the rest is for pruning.
constexpr double kPassShare = 0.9;

class Search {
public:
    Search(Trials& trials, const Variant& written, const std::vector<Move>& moves, const RunOptions& options)
        : trials_(trials), written_(written), options_(options), start_(options.clock()), holder_(planOf({})) {
        for (const Move& move : moves) (move.sharpens ? sharpening_ : open_).push_back(&move);
        std::ranges::stable_partition(open_, &Move::oftenPays);
    }

    SearchResult run() {
        for (const Move* move : sharpening_) {
            if (trials_.hasIdealReference() && hasTime(0.2)) trials_.survive([&] { sharpen(*move); });
        }
        while (hasTime(kPassShare) && pass()) {
        }
        result_.finished = hasTime(kPassShare);
        prune();

        return result_;
    }

private:
    struct Promise {
        const Move* move;
        double worth;
    };

    bool hasTime(double share) const {
        const double spent = (options_.clock() - start_) / options_.seconds;
        options_.onProgress("searching", std::min(spent, 1.0));
        return spent < share;
    }

    std::shared_ptr<const Plan> planOf(std::span<const Move> moves) const {
        return std::make_shared<const Plan>(trials_.planOf(withMoves(written_, moves), Views::Searched).plan);
    }

    std::vector<Move> takenWith(const Move& move) const {
        std::vector<Move> moves = result_.taken;
        std::erase_if(moves, [&](const Move& other) { return other.subject == move.subject; });
        moves.push_back(move);
        return moves;
    }

    // Returns whether it took any.
    bool pass() {
        // Time is kept for taking what has been found.
        const double spent = (options_.clock() - start_) / options_.seconds;
        std::vector<Promise> promising;
        for (const Move* move : std::vector(open_)) {
            if (!hasTime(spent + (kPassShare - spent) * 0.6)) break;
            trials_.survive([&] { glance(*move, promising); });
        }
        std::ranges::stable_sort(promising, std::greater(), &Promise::worth);
        bool took = false;
        for (const Promise& promise : promising) {
            if (hasTime(kPassShare)) trials_.survive([&] { took = take(*promise.move) || took; });
        }
        return took;
    }

    void glance(const Move& move, std::vector<Promise>& promising) {
        const std::vector<Move> moves = takenWith(move);
        const Variant variant = withMoves(written_, moves);
        if (*variant.resolved == *withMoves(written_, result_.taken).resolved) return;
        ++result_.tried;
        const double ratio = trials_.timeRatio(*planOf(moves), holder_, kGlanceMs);
        if (ratio > kHopeless) std::erase(open_, &move);
        if (ratio > 1 - kLeastGain) return;
        const bool looksTheSame = variant.pictureSignature == withMoves(written_, result_.taken).pictureSignature;
        const double loss = looksTheSame ? loss_ : trials_.loss(variant, Views::Searched, true);
        if (loss > 1) {
            refuse(move, ratio);
            return;
        }
        constexpr double kFreeLoss = 0.05;
        const double cost = std::max(0.0, loss - loss_) / std::max(1 - loss_, 1e-3);
        promising.push_back({&move, (1 - ratio) / (cost + kFreeLoss)});
    }

    bool take(const Move& move) {
        const std::vector<Move> moves = takenWith(move);
        const auto plan = planOf(moves);
        // Twice, each time loaded afresh, since among so many trials some gain by luck.
        const double ratio = trials_.timeRatio(*plan, holder_, kLookMs);
        if (ratio > 1 - kLeastGain || trials_.timeRatio(*plan, holder_, kLookMs) > 1 - kLeastGain) return false;
        const double loss = trials_.loss(withMoves(written_, moves), Views::Searched);
        if (loss > 1 || (loss > kSearchedLoss && loss > heldLoss_ + 0.002)) {
            refuse(move, ratio);
            return false;
        }
        hold(moves);
        heldLoss_ = loss;
        return true;
    }

    void hold(const std::vector<Move>& moves) {
        loss_ = trials_.loss(withMoves(written_, moves), Views::Searched, true);
        holder_ = planOf(moves);
        result_.taken = moves;
    }

    void sharpen(const Move& move) {
        const Variant sharper = withMoves(written_, takenWith(move));
        if (trials_.loss(sharper, Views::Searched, true) < loss_ - 0.02 && trials_.loss(sharper, Views::Searched) <= 1)
            hold(takenWith(move));
    }

    // A move may have been luck, or have been made useless by later ones.
    void prune() {
        for (std::size_t index = result_.taken.size(); index-- > 0 && hasTime(1.3);) {
            std::vector<Move> rest = result_.taken;
            rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(index));
            trials_.survive([&] {
                const auto isNoSlower = [&] {
                    return trials_.timeRatio(*planOf(rest), holder_, kLookMs) < 1 + kLeastGain;
                };
                // As when it was taken, it must show its gain twice.
                bool needless = isNoSlower();
                if (!needless) needless = isNoSlower();
                if (needless && trials_.loss(withMoves(written_, rest), Views::Searched) <= 1) hold(rest);
            });
        }
    }

    void refuse(const Move& move, double ratio) {
        std::erase(open_, &move);
        if (ratio < 0.9) result_.tooLossy.push_back(move);
    }

    Trials& trials_;
    const Variant& written_;
    const RunOptions& options_;
    double start_;
    std::shared_ptr<const Plan> holder_;
    // From the first viewpoint, and from them all.
    double loss_ = trials_.loss(written_, Views::Searched, true);
    double heldLoss_ = loss_;
    std::vector<const Move*> open_;
    std::vector<const Move*> sharpening_;
    SearchResult result_;
};

struct Retreat {
    std::vector<Move> moves;
    double loss = std::numeric_limits<double>::max();
    double timeRatio = 1;

    // One that holds beats one that does not.
    auto rank() const { return std::pair(std::max(loss, 1.0), timeRatio); }
};

Retreat judged(Trials& trials, const Variant& written, std::vector<Move> moves) {
    Retreat retreat{std::move(moves)};
    trials.survive([&] {
        retreat.loss = retreat.moves.empty() ? 0 : trials.loss(withMoves(written, retreat.moves), Views::Unseen);
    });
    return retreat;
}

// From giving up one move, by as little as will do.
Retreat retreatFrom(Trials& trials, const Variant& written, const std::vector<Move>& moves, const Retreat& from,
                    std::size_t index) {
    std::vector<Move> changed = from.moves;
    changed.erase(changed.begin() + static_cast<std::ptrdiff_t>(index));
    Retreat without = judged(trials, written, changed);
    const Move& given = from.moves[index];
    // If doing without it is not enough, nor is a milder form.
    for (auto milder = std::ranges::find(moves, given.patch, &Move::patch);
         without.loss <= 1 && milder != moves.begin();) {
        if ((--milder)->subject != given.subject) continue;
        changed = from.moves;
        changed[index] = *milder;
        if (Retreat with = judged(trials, written, changed); with.loss <= 1) return with;
    }
    return without;
}

}  // namespace

Variant withMoves(const Variant& written, std::span<const Move> moves) {
    Json patch = Json::object();
    for (const Move& move : moves) patch.update(move.patch);
    return patched(written, patch);
}

SearchResult search(Trials& trials, const Variant& written, const std::vector<Move>& moves, const RunOptions& options) {
    return Search(trials, written, moves, options).run();
}

double keepWhatHolds(Trials& trials, const Variant& written, const std::vector<Move>& moves, std::vector<Move>& taken) {
    const auto planOf = [&](const Retreat& retreat) {
        return trials.planOf(withMoves(written, retreat.moves), Views::Searched).plan;
    };
    const auto holder = std::make_shared<const Plan>(planOf({taken}));
    Retreat held = judged(trials, written, taken);
    while (held.loss > 1) {
        std::vector<Retreat> retreats;
        for (std::size_t index = 0; index < held.moves.size(); ++index) {
            Retreat& retreat = retreats.emplace_back(retreatFrom(trials, written, moves, held, index));
            if (retreat.loss <= 1)
                trials.survive([&] { retreat.timeRatio = trials.timeRatio(planOf(retreat), holder, kLookMs); });
        }
        held = std::ranges::min(retreats, {}, &Retreat::rank);
    }
    taken = held.moves;
    return held.loss;
}

}  // namespace drawbench
