#include "inspect/inspection.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "base/log.h"
#include "base/parallel.h"
#include "inspect/captures.h"
#include "inspect/path_walk.h"
#include "inspect/views.h"
#include "inspect/work_counter.h"
#include "plan/camera.h"
#include "plan/draw_order.h"
#include "plan/witness.h"
#include "results/picture_files.h"

namespace drawbench {
namespace {

// By default, quality is scored unless all the variants must show the same picture anyway.
bool scoresQuality(const Experiment& experiment) {
    const auto& variants = experiment.variants;
    const bool allAlike =
        std::ranges::count(variants, variants[0].pictureSignature, &Variant::pictureSignature) == std::ssize(variants);
    return experiment.scoresQuality.value_or(variants.size() == 1 || !allAlike);
}

// `captures` are of the checked frames. What the GPU drew in those takes the place of what the CPU worked out.
void addPathCounts(PathWalk walk, const std::vector<Captured>& captures, bool hasOcclusion, Inspection& inspection) {
    const std::vector<uint> counted = walk.counted.numbers();
    const auto ofPath = [&](std::uint64_t FrameCounts::* member) {
        return walk.counted.with([&](std::size_t index) { return walk.counts[index].*member; });
    };
    const auto inWalk = [&](std::size_t checkedFrame) -> FrameCounts& {
        return walk.counts[std::ranges::find(counted, inspection.frames[checkedFrame]) - counted.begin()];
    };
    const auto ofDrawn = [&](std::uint64_t FrameCounts::* member) {
        if (!hasOcclusion) {
            for (std::size_t index = 0; index < captures.size(); ++index)
                inWalk(index).*member = captures[index].counts.*member;
            return ofPath(member);
        }
        // Occlusion is taken to keep the same share on the whole path as in the checked frames.
        PathCount kept = walk.checked.with([&](std::size_t index) { return captures[index].counts.*member; });
        const double inView = walk.checked.with([&](std::size_t index) { return inWalk(index).*member; }).mean();
        if (inView > 0 && counted.size() > captures.size())
            kept.betterMean = ofPath(member).mean() * std::min(1.0, kept.mean() / inView);
        return kept;
    };
    inspection.layers = walk.layers;
    inspection.drawCalls = ofPath(&FrameCounts::drawCalls);
    inspection.uploadBytes = ofPath(&FrameCounts::uploadBytes);
    inspection.visibleInstances = ofDrawn(&FrameCounts::visibleInstances);
    inspection.triangles = ofDrawn(&FrameCounts::triangles);
}

class Inspector {
public:
    Inspector(const Gpu& gpu, const PreparedScenario& scenario)
        : gpu_(gpu), scenario_(scenario), scores_(scoresQuality(scenario.experiment())) {}

    Inspections run(const std::function<void(double)>& onProgress) {
        const Experiment& experiment = scenario_.experiment();
        Inspections all;
        all.variants.resize(experiment.variants.size());
        for (std::size_t index = 0; index < all.variants.size(); ++index) {
            onProgress(static_cast<double>(index) / static_cast<double>(all.variants.size()));
            if (scenario_.planned(index) == nullptr) {
                all.variants[index] = scenario_.refusal(index);
                continue;
            }
            const auto fault = attempt([&] { all.variants[index] = inspectVariant(index); });
            if (!fault) continue;
            logLine("{} did not run: {}", experiment.variants[index].name, fault->message);
            all.variants[index] = *fault;
        }
        if (!scores_) {
            all.noReference = "not scored; set measure.quality to true";
        } else if (all.of(experiment.baseline) == nullptr) {
            all.noReference = "the baseline did not run";
        } else {
            const auto fault = attempt([&] {
                const LoggedStep step("drawing the supersampled reference");
                all.reference = std::make_shared<const Picture>(
                    renderSupersampled(worker(), scenario_.plan(experiment.baseline, View::Reference).plan));
            });
            if (fault) all.noReference = fault->message;
        }
        all.stop = stop_;
        return all;
    }

private:
    Worker& worker() { return worker_ ? *worker_ : worker_.emplace(gpu_); }

    // Returns what the action failed with. After a stop, nothing more is tried.
    std::optional<Failure> attempt(const std::function<void()>& action) {
        if (stop_) return stop_;
        bool triedBefore = false;
        try {
            againIfWorkerDies([&] {
                if (std::exchange(triedBefore, true)) worker_.reset();
                action();
            });
            return std::nullopt;
        } catch (const Unsupported& refusal) {
            return refusal.failure();
        } catch (const DeviceError& error) {
            worker_.reset();
            return error.failure();
        } catch (const Stopped& stop) {
            return stop_ = stop.failure();
        }
    }

    // Returns the object that already holds an equal picture, if there is one.
    PictureRef interned(Picture picture) {
        PictureRef& known = picturesByHash_[hashOfPixels(picture)];
        if (!known) known = std::make_shared<Picture>(std::move(picture));
        return known;
    }

    std::vector<PictureRef> picturesOf(const Plan& plan, const std::vector<uint>& frames) {
        worker().load(0, plan);
        return frames |
               std::views::transform([&](uint frame) { return interned(pictureOf(worker().capture({0, frame}))); }) |
               std::ranges::to<std::vector>();
    }

    // Draws the checked frames of the plan in slot 0. Returns the captures, without their pixels.
    std::vector<Captured> captureFrames(const Plan& plan, Inspection& inspection) {
        std::vector<Captured> captures;
        for (const uint frame : inspection.frames) {
            Captured& captured = captures.emplace_back(worker().capture({0, frame}));
            inspection.pictures.push_back(interned(pictureOf(captured)));
            captured.pixels = decltype(captured.pixels)();
        }
        const Block spread{0, Phase::Throughput, spreadFrames(plan.frames.size(), kSpreadFrames)};
        worker().run({spread}, [&](std::size_t, const BlockSamples& samples) {
            inspection.roughFrameMs = mean(std::vector<double>(samples.frameMs.begin(), samples.frameMs.end()));
        });
        return captures;
    }

    bool hasLookalike(std::size_t index) const {
        const auto& variants = scenario_.experiment().variants;
        return std::ranges::count(variants, variants[index].pictureSignature, &Variant::pictureSignature) > 1;
    }

    void completePictures(std::size_t index, const PlannedVariant& planned, Inspection& inspection) {
        if (const auto fixed = withFixedOrder(planned, scenario_.library()))
            inspection.pictures = picturesOf(*fixed, inspection.frames);
        const auto plain = hasLookalike(index) ? withoutPathEffects(planned) : std::nullopt;
        inspection.picturesOnAnyPath = plain ? picturesOf(*plain, inspection.frames) : inspection.pictures;
        for (const PictureRef& picture : inspection.pictures)
            inspection.emptyFrames.push_back(showsOnly(*picture, planned.plan.lighting.skyColor));
        inspection.empty = std::ranges::all_of(inspection.emptyFrames, std::identity());
    }

    struct Totals {
        PathCount sum;
        PathCount coveredPixels;
    };

    // Captures a frame of the counting plan in slot 0. It counts in 16-bit floats, which every device can blend, and
    // again in 32-bit floats if those overflow.
    Captured captureCounts(Plan& plan, const Capture& request) {
        Captured captured = worker().capture(request);
        if (!captured.saturated || plan.target.format == ColorFormat::Count32 || !gpu_.info.capabilities.blendsFloats)
            return captured;
        plan.target.format = ColorFormat::Count32;
        worker().load(0, plan);
        return worker().capture(request);
    }

    // A driver that drops draws is fast, and with only one path there is no other picture to differ from.
    void requireDrawsToArrive(Plan witness, const std::vector<uint>& frames) {
        worker().load(0, witness);
        for (const uint frame : frames) {
            const Captured captured = captureCounts(witness, {.frame = frame, .readback = Readback::Totals});
            const auto expected = static_cast<double>(fragmentsToWitness(witness, captured.indicesDrawn));
            if (captured.pixelSum == expected || (captured.saturated && captured.pixelSum < expected)) continue;
            throw DeviceError(
                fmt::format("in a check of frame {}, {:.0f} meshes were counted as drawn and {:.0f} reached the "
                            "picture; the driver is at fault",
                            frame, expected, captured.pixelSum));
        }
    }

    // Loads a plan that counts fragments, and draws the checked frames.
    Totals count(Plan& plan, const PathCount& checked, Inspection& inspection, PictureRef* heatMap = nullptr) {
        worker().load(0, plan);
        Totals totals{checked, checked};
        for (std::size_t index = 0; index < checked.frames.size(); ++index) {
            const bool shown = heatMap != nullptr && index == 0;
            const Captured captured = captureCounts(
                plan, {.frame = checked.frames[index].number, .readback = shown ? Readback::Pixels : Readback::Totals});
            inspection.countsSaturated = inspection.countsSaturated || captured.saturated;
            if (shown) *heatMap = std::make_shared<const Picture>(overdrawMap(countsOf(captured)));
            totals.sum.frames[index].value = captured.pixelSum;
            totals.coveredPixels.frames[index].value = captured.pixelsCovered;
        }
        return totals;
    }

    // The CPU cannot repeat occlusion culling, but whatever that drops must have been hidden behind something.
    void requireOcclusionToLeaveNoHoles(Plan passed, Inspection& inspection, const PathCount& coveredPixels) {
        for (GroupPlan& group : passed.groups) group.testsOcclusion = false;
        const double expected = count(passed, coveredPixels, inspection).coveredPixels.mean();
        if (coveredPixels.mean() >= expected * (1 - kMostPixelsDiffering)) return;
        throw DeviceError(fmt::format(
            "with occlusion culling the scene covers {:.0f} pixels, and without it {:.0f}; the driver is at fault",
            coveredPixels.mean(), expected));
    }

    std::map<View, Plan> planViews(std::size_t index, const PlannedVariant& planned) const {
        std::vector views{View::Rasterised, View::Passed};
        if (planned.mayDiscard) views.push_back(View::Undiscarded);
        if (planned.hasCards) views.push_back(View::LeafCoverage);
        if (scores_) views.push_back(View::LeftEye);
        std::map<View, Plan> plans;
        // The entries are made first, so that the threads do not change the map.
        for (const View view : views) plans.try_emplace(view);
        parallelFor(static_cast<int>(views.size()),
                    [&](int view) { plans.at(views[view]) = scenario_.plan(index, views[view]).plan; });
        return plans;
    }

    void countFragments(std::map<View, Plan>& plans, const PathCount& checked, bool mapsOverdraw,
                        Inspection& inspection) {
        const Totals rasterised =
            count(plans[View::Rasterised], checked, inspection, mapsOverdraw ? &inspection.overdrawMap : nullptr);
        const Totals passed = count(plans[View::Passed], checked, inspection);
        if (plans[View::Passed].pyramid)
            requireOcclusionToLeaveNoHoles(plans[View::Passed], inspection, passed.coveredPixels);
        inspection.fragments = rasterised.sum;
        inspection.coveredPixels = rasterised.coveredPixels;
        inspection.fragmentsPassed = passed.sum;
        inspection.fragmentsUndiscarded = plans.contains(View::Undiscarded)
                                              ? count(plans[View::Undiscarded], checked, inspection).sum
                                              : rasterised.sum;
        if (!plans.contains(View::LeafCoverage)) return;
        const PathCount leaves = count(plans[View::LeafCoverage], checked, inspection).sum;
        const auto pixels = static_cast<double>(inspection.pictures[0]->values.size());
        inspection.leafCoverage = leaves.with([&](std::size_t frame) { return leaves[frame] / pixels; });
    }

    Inspection inspectVariant(std::size_t index) {
        const Experiment& experiment = scenario_.experiment();
        const LoggedStep step("drawing the pictures and counts of {}", experiment.variants[index].name);
        const PlannedVariant& planned = *scenario_.planned(index);
        std::map<View, Plan> plans = planViews(index, planned);

        Inspection inspection{.loaded = worker().load(0, planned.plan)};
        // A budget must hold in every frame, however long it takes to count them.
        const PathWalk walk = walkPath(worker(), planned, !experiment.budgets.empty());
        inspection.frames = walk.checked.numbers();
        const std::vector<Captured> captures = captureFrames(planned.plan, inspection);
        addPathCounts(walk, captures, planned.plan.pyramid.has_value(), inspection);
        requireDrawsToArrive(witnessPlan(plans[View::Rasterised], scenario_.library()), inspection.frames);
        completePictures(index, planned, inspection);
        countFragments(plans, walk.checked, scores_ || index == experiment.baseline, inspection);
        if (gpu_.info.capabilities.fragmentAtomics) {
            const ExecutedWork& work =
                inspection.work.emplace(countWork(worker(), planned, scenario_.library(), inspection.frames, captures));
            for (std::size_t frame = 0; frame < captures.size(); ++frame)
                inspection.traffic.push_back(modelTraffic(planned.plan, captures[frame], work, frame));
        }
        if (scores_) inspection.flicker = measureFlicker(worker(), plans[View::LeftEye]);
        return inspection;
    }

    const Gpu& gpu_;
    const PreparedScenario& scenario_;
    bool scores_;
    std::optional<Failure> stop_;
    std::optional<Worker> worker_;
    std::map<std::string, PictureRef> picturesByHash_;
};

}  // namespace

Inspections inspect(const Gpu& gpu, const PreparedScenario& scenario, const std::function<void(double)>& onProgress) {
    return Inspector(gpu, scenario).run(onProgress);
}

bool showsNothing(const Gpu& gpu, const PlannedVariant& planned) {
    return againIfWorkerDies([&] {
        Worker worker(gpu);
        worker.load(0, planned.plan);
        const auto isEmpty = [&](uint frame) {
            return showsOnly(pictureOf(worker.capture({0, frame})), planned.plan.lighting.skyColor);
        };
        return isEmpty(0) && std::ranges::all_of(walkPath(worker, planned, false).checked.numbers(), isEmpty);
    });
}

}  // namespace drawbench
