#pragma once

#include <optional>

#include "analysis/prepared.h"
#include "devices/worker.h"
#include "stats/flip.h"

namespace drawbench {

struct QualityLimit {
    // Mean FLIP against the scenario as written, at the worst viewpoint.
    double mostFlip = 0.01;
    // In place of that: no more error than this variant has against the supersampled reference, at any viewpoint.
    std::optional<std::size_t> match;
};

// The search looks from one set of viewpoints, and its winner is checked from another. They alternate along the
// camera's path; a still camera is given a short arc.
enum class Views { Searched, Unseen };

// Quick measurements of candidates in one long-lived worker. Each call may throw.
class Trials {
public:
    Trials(const Gpu& gpu, const PreparedScenario& scenario, const Variant& written, const QualityLimit& limit);

    PlannedVariant planOf(const Variant& variant, Views views, View view = View::Shaded) const;

    // The candidate's frame time over the holder's, from about this many milliseconds of interleaved frames.
    double timeRatio(const Plan& candidate, const std::shared_ptr<const Plan>& holder, double budgetMs);

    // The worst of its errors, each over its limit: 1 is the most allowed. It looks no further once that is passed.
    double loss(const Variant& variant, Views views, bool firstViewOnly = false);

    // Of the latest holder.
    double frameMs() const { return holderMs_; }
    bool hasIdealReference() const { return limit_.match.has_value(); }
    // A candidate that is invalid, beyond the device or fatal to it is just a poor one.
    void survive(const std::function<void()>& trial);
    void endWorker();

private:
    struct Standard {
        std::vector<FlipImage> references;
        std::vector<double> mostErrors;
        double mostFlicker = 0;
    };

    Worker& worker();
    const Standard& standardFor(Views views, std::size_t count);
    FlipImage asSeen(const Picture& picture) const;

    const Gpu& gpu_;
    const PreparedScenario& scenario_;
    const Variant& written_;
    const QualityLimit& limit_;
    std::optional<Worker> worker_;
    std::shared_ptr<const Plan> holder_;
    double holderMs_ = 1;
    uint trials_ = 0;
    std::map<Views, Standard> standards_;
};

}  // namespace drawbench
