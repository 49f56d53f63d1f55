// The quick measurements of time and picture quality that steer the search.
#pragma once

#include <optional>

#include "devices/worker.h"
#include "plan/prepared_scenario.h"
#include "stats/flip.h"

namespace drawbench {

struct QualityLimit {
    // The most mean FLIP error against the scenario as written, at the worst viewpoint.
    double mostFlip = 0.01;
    // If set, that is replaced: at each viewpoint, the error against the supersampled reference may be as large as this
    // variant's.
    std::optional<std::size_t> match;
};

// The search uses one set of viewpoints, and its winner is checked from another. They alternate along the
// camera's path; a still camera is given a short arc.
enum class Viewpoints { Searched, Unseen };

// Measures candidates in one long-lived worker. `written` is the variant as the user wrote it. Each call may throw.
class Trials {
public:
    Trials(const Gpu& gpu, const PreparedScenario& scenario, const Variant& written, const QualityLimit& limit);

    PlannedVariant planOf(const Variant& variant, Viewpoints viewpoints, View view = View::Shaded) const;

    // The candidate's frame time over that of the best so far, from about this many milliseconds of interleaved frames.
    double timeRatio(const Plan& candidate, const std::shared_ptr<const Plan>& best, double budgetMs);

    // The loss of quality: the largest of its errors, each as a share of its limit, so that 1 is the most allowed. It
    // returns as soon as an error is over its limit.
    double loss(const Variant& variant, Viewpoints viewpoints, bool firstViewOnly = false);

    // The frame time of the last `best` that timeRatio() was given.
    double frameMs() const { return bestMs_; }
    bool hasIdealReference() const { return limit_.match.has_value(); }
    // Runs a trial, and passes over a candidate that is invalid, is beyond the device, or kills the worker.
    void attempt(const std::function<void()>& trial);
    void endWorker();

private:
    // For each viewpoint, the picture to compare with and the most error that is allowed.
    struct Allowance {
        std::vector<FlipImage> references;
        std::vector<double> mostErrors;
        double mostFlicker = 0;
    };

    Worker& worker();
    const Allowance& allowanceFor(Viewpoints viewpoints, std::size_t count);
    // The picture as FLIP sees it on the display.
    FlipImage asSeen(const Picture& picture) const;

    const Gpu& gpu_;
    const PreparedScenario& scenario_;
    const Variant& written_;
    const QualityLimit& limit_;
    std::optional<Worker> worker_;
    std::shared_ptr<const Plan> best_;
    double bestMs_ = 1;
    uint trials_ = 0;
    std::map<Viewpoints, Allowance> allowances_;
};

}  // namespace drawbench
