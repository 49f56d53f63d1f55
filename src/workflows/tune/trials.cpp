#include "workflows/tune/trials.h"

#include <utility>

#include "base/error.h"
#include "inspect/captures.h"
#include "measure/schedule.h"
#include "plan/camera.h"
#include "stats/estimates.h"

namespace drawbench {
namespace {

constexpr uint kViewpoints = 4;
constexpr float kStillCameraArcDegrees = 24;
// A candidate may flicker this many times as much as the scenario as written.
constexpr double kFlickerAllowance = 1.1;
// Flicker below this is only rounding.
constexpr double kLeastFlicker = 1e-4;

// Candidates are loaded into the worker's slot 0, which captures.h draws from, and the best so far stays in this one.
constexpr uint kBestSlot = 1;

Plan onlyFrame(Plan plan, std::size_t frame) {
    plan.frames = {plan.frames[frame]};
    return plan;
}

}  // namespace

Trials::Trials(const Gpu& gpu, const PreparedScenario& scenario, const Variant& written, const QualityLimit& limit)
    : gpu_(gpu), scenario_(scenario), written_(written), limit_(limit) {}

PlannedVariant Trials::planOf(const Variant& variant, Viewpoints viewpoints, View view) const {
    Scenario scenario = variant.scenario;
    if (scenario.camera.keyframes.empty() && scenario.camera.orbit == 0) {
        scenario.camera.orbit = kStillCameraArcDegrees;
        scenario.camera.frames = 2 * kViewpoints;
    }
    PlannedVariant planned = scenario_.plan(scenario, view);
    const std::vector<CameraFrame> track = std::exchange(planned.plan.frames, {});
    for (std::size_t index = 0; index < kViewpoints; ++index)
        planned.plan.frames.push_back(
            track[(2 * index + (viewpoints == Viewpoints::Unseen ? 1 : 0)) * track.size() / kViewpoints / 2]);
    return planned;
}

Worker& Trials::worker() {
    return worker_ ? *worker_ : worker_.emplace(gpu_);
}

void Trials::attempt(const std::function<void()>& trial) {
    try {
        trial();
    } catch (const DeviceError&) {
        endWorker();
    } catch (const Unsupported&) {
        return;
    } catch (const InputError&) {
        return;
    }
}

void Trials::endWorker() {
    worker_.reset();
    best_.reset();
}

double Trials::timeRatio(const Plan& candidate, const std::shared_ptr<const Plan>& best, double budgetMs) {
    if (best != best_) worker().load(kBestSlot, *best);
    best_ = best;
    worker().load(0, candidate);
    const Pace pace{bestMs_, spreadFrames(kViewpoints, kViewpoints)};
    // The schedule spends half of its budget on blocks for timestamps. There are none here, so it gets twice the time.
    const Schedule schedule = scheduleLaunch({pace, pace}, {2 * budgetMs, false, ++trials_});
    std::array<std::vector<double>, 2> blocks;
    worker().run(schedule.blocks, [&](std::size_t block, const BlockSamples& samples) {
        if (schedule.rounds[block] >= 0)
            blocks.at(schedule.blocks[block].slot)
                .push_back(mean(std::vector<double>(samples.frameMs.begin(), samples.frameMs.end())));
    });
    bestMs_ = median(blocks[kBestSlot]);
    return median(blocks[0]) / bestMs_;
}

FlipImage Trials::asSeen(const Picture& picture) const {
    const Target& target = written_.scenario.target;
    const glm::ivec2 size = displaySize(target, gpu_.info);
    return {resized(picture, size), static_cast<double>(target.pixelsPerDegree) * size.y / target.size.y};
}

const Trials::Allowance& Trials::allowanceFor(Viewpoints viewpoints, std::size_t count) {
    Allowance& allowance = allowances_[viewpoints];
    if (allowance.references.size() >= count) return allowance;
    // The variant whose quality is accepted: the one to match, or else the scenario as written.
    const Plan accepted =
        planOf(limit_.match ? scenario_.experiment().variants[*limit_.match] : written_, viewpoints, View::LeftEye)
            .plan;
    const Plan ideal = limit_.match ? planOf(written_, viewpoints, View::Reference).plan : Plan();
    if (allowance.references.empty()) {
        allowance.mostFlicker = measureFlicker(worker(), accepted);
        if (limit_.match)
            allowance.mostFlicker = std::max(
                allowance.mostFlicker, measureFlicker(worker(), planOf(written_, viewpoints, View::LeftEye).plan));
        allowance.mostFlicker = allowance.mostFlicker * kFlickerAllowance + kLeastFlicker;
    }
    for (std::size_t frame = allowance.references.size(); frame < count; ++frame) {
        worker().load(0, onlyFrame(accepted, frame));
        const FlipImage seen = asSeen(pictureOf(worker().capture({})));
        allowance.references.push_back(limit_.match ? asSeen(renderSupersampled(worker(), onlyFrame(ideal, frame)))
                                                    : seen);
        allowance.mostErrors.push_back(limit_.match ? meanFlip(seen, allowance.references.back()) : limit_.mostFlip);
    }
    return allowance;
}

double Trials::loss(const Variant& variant, Viewpoints viewpoints, bool firstViewOnly) {
    const Allowance& allowance = allowanceFor(viewpoints, firstViewOnly ? 1 : kViewpoints);
    const Plan plan = planOf(variant, viewpoints, View::LeftEye).plan;
    worker().load(0, plan);
    double worst = 0;
    for (uint frame = 0; frame < (firstViewOnly ? 1 : kViewpoints) && worst <= 1; ++frame) {
        const double error = meanFlip(asSeen(pictureOf(worker().capture({0, frame}))), allowance.references[frame]);
        worst = std::max(worst, error / std::max(allowance.mostErrors[frame], 1e-9));
    }
    if (firstViewOnly || worst > 1) return worst;
    const double flicker = measureFlicker(worker(), plan) / allowance.mostFlicker;
    return flicker > 1 ? flicker : worst;
}

}  // namespace drawbench
