#include "workflows/run/timed_scenario.h"

#include "judge/budgets.h"
#include "judge/claims.h"
#include "judge/diagnosis.h"
#include "measure/settling.h"
#include "results/frame_rate.h"
#include "workflows/run/collect_metrics.h"

namespace drawbench {
namespace {

// Whether the times are known closely enough for a later gate to decide.
bool isReadyForGate(const Samples& samples, Goal goal, double margin) {
    if (goal == Goal::Gate)
        return std::ranges::all_of(kTimings, [&](Timing timing) { return isKnownWithin(samples, timing, margin); });
    // Two runs that are known this closely pass `compare`'s default margin of 5% when nothing has changed.
    constexpr double kReach = 0.02;
    const auto timeOf = [&](Timing timing) {
        const auto time =
            timestampFault(samples) && isFromTimestamps(timing) ? std::nullopt : estimateTime(samples, timing);
        return time ? std::optional(time->value) : std::nullopt;
    };
    if (timeOf(Timing::Gpu) && !isKnownWithin(samples, Timing::Gpu, kReach)) return false;
    const bool onCpu =
        isCpuBound(timeOf(Timing::Cpu).value_or(0), timeOf(Timing::Frame).value_or(0), timeOf(Timing::Gpu));
    return onCpu || isKnownWithin(samples, Timing::Frame, kReach);
}

bool isTimed(const Subject& subject) {
    return subject.plan != nullptr && !subject.failure;
}

}  // namespace

TimedScenario::TimedScenario(const PreparedScenario& prepared, Inspections inspections, const RunOptions& options,
                             std::vector<Subject>& subjects)
    : prepared_(prepared),
      inspections_(std::move(inspections)),
      goal_(options.goal),
      subjects_(subjects),
      first_(subjects.size()) {
    const Experiment& experiment = prepared.experiment();
    subjects.resize(first_ + experiment.variants.size());
    for (std::size_t index = 0; index < experiment.variants.size(); ++index) {
        if (const auto* failure = std::get_if<Failure>(&inspections_.variants[index])) {
            subjects[first_ + index].failure = *failure;
            continue;
        }
        const PlannedVariant& planned = *prepared.planned(index);
        const double frameMs = inspections_.of(index)->roughFrameMs;
        subjects[first_ + index] = {.plan = &planned.plan,
                                    .estimatedBytes = planned.estimatedBytes,
                                    .frameMs = frameMs,
                                    .readsCounter = experiment.readsCounter,
                                    .name = experiment.variants[index].name};
        if (!options.diagnoses) continue;
        firstDiagnostic_[index] = subjects.size();
        for (Plan& plan : diagnosticPlans(prepared, index)) {
            pairs_.emplace_back(subjects.size(), first_ + index);
            subjects.push_back({.plan = &diagnosticPlans_.emplace_back(std::move(plan)),
                                .estimatedBytes = planned.estimatedBytes,
                                .frameMs = frameMs,
                                .name = "a diagnostic copy of " + experiment.variants[index].name});
        }
    }
    for (const Pairing& pairing : experiment.pairings)
        pairs_.emplace_back(first_ + pairing.variant, first_ + pairing.baseline);
    end_ = subjects.size();
}

std::span<const Subject> TimedScenario::variants() const {
    return std::span(subjects_).subspan(first_, prepared_.experiment().variants.size());
}

std::span<const Subject> TimedScenario::diagnosticsOf(std::size_t variant) const {
    if (!firstDiagnostic_.contains(variant)) return {};
    return std::span(subjects_).subspan(firstDiagnostic_.at(variant), std::tuple_size_v<DiagnosticPlans>);
}

bool TimedScenario::isDecided() const {
    const Experiment& experiment = prepared_.experiment();
    if (prepared_.device().isSoftware() || (experiment.budgets.empty() && !experiment.claim)) return true;
    Run soFar{.device = reportedDevice(prepared_.device())};
    for (std::size_t index = 0; index < variants().size(); ++index) {
        VariantResult& result = soFar.variants.emplace_back();
        if (!isTimed(variants()[index])) continue;
        result.metrics = collectMetrics(Evidence(prepared_, inspections_, index, variants()[index]));
        for (const Budget& budget : experiment.budgets) {
            if (needsMoreTime(budget, result, experiment.variants[index].scenario.target)) return false;
        }
    }
    return !experiment.claim || std::ranges::count(judgeClaim(*experiment.claim, experiment, soFar, variants()).columns,
                                                   ClaimVerdict::Inconclusive, &ClaimResult::Column::verdict) == 0;
}

bool TimedScenario::meetsGoal() const {
    const double margin = prepared_.experiment().margin;
    if (goal_ == Goal::Claims) return true;
    if (!haveVerdicts(subjects_, pairs_, margin)) return false;
    return std::ranges::all_of(variants(), [&](const Subject& subject) {
        if (!isTimed(subject)) return true;
        // With nothing to compare, the time itself must be known to the margin.
        if (pairs_.empty() && !isKnownWithin(subject.samples, Timing::Frame, margin)) return false;
        return prepared_.device().isSoftware() || isReadyForGate(subject.samples, goal_, margin);
    });
}

void TimedScenario::settle() {
    for (std::size_t index = first_; index < end_; ++index) subjects_[index].settled = true;
}

}  // namespace drawbench
