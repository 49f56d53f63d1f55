#include "inspect/inspection.h"

#include <algorithm>

#include "base/log.h"
#include "base/parallel.h"
#include "inspect/captures.h"
#include "inspect/views.h"
#include "plan/camera.h"
#include "plan/witness.h"

namespace drawbench {
namespace {

// By default, quality is scored unless all the variants must show the same picture anyway.
bool scoresQuality(const Experiment& experiment) {
    const auto& variants = experiment.variants;
    const bool allAlike =
        std::ranges::count(variants, variants[0].pictureSignature, &Variant::pictureSignature) == std::ssize(variants);
    return experiment.scoresQuality.value_or(variants.size() == 1 || !allAlike);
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
        try {
            action();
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
        const auto same = std::ranges::find_if(pictures_, [&](const PictureRef& known) { return *known == picture; });
        if (same != pictures_.end()) return *same;
        pictures_.push_back(std::make_shared<Picture>(std::move(picture)));
        return pictures_.back();
    }

    void captureFrames(const Plan& plan, Inspection& inspection) {
        inspection.loaded = worker().load(0, plan);
        const auto share = 1 / static_cast<double>(inspection.frames.size());
        for (const uint frame : inspection.frames) {
            const Captured captured = worker().capture({0, frame});
            inspection.pictures.push_back(interned(pictureOf(captured)));
            inspection.empty = inspection.empty && showsOnly(*inspection.pictures.back(), plan.lighting.skyColor);
            inspection.drawCalls += share * static_cast<double>(captured.counts.drawCalls);
            inspection.visibleInstances += share * static_cast<double>(captured.counts.visibleInstances);
            inspection.triangles += share * static_cast<double>(captured.counts.triangles);
            addCountedTraffic(plan, captured, share, inspection.traffic);
            inspection.uploadBytes += share * static_cast<double>(captured.counts.uploadBytes);
        }
        worker().run({{0, Phase::Throughput, inspection.frames}}, [&](std::size_t, const BlockSamples& samples) {
            inspection.roughFrameMs = mean(std::vector<double>(samples.frameMs.begin(), samples.frameMs.end()));
        });
    }

    struct Totals {
        double sum = 0;
        double coveredPixels = 0;
        double bytes = 0;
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
            const Captured captured = captureCounts(witness, {.frame = frame, .totalsOnly = true});
            const auto expected = static_cast<double>(fragmentsToWitness(witness, captured.indicesDrawn));
            if (captured.pixelSum == expected || (captured.saturated && captured.pixelSum < expected)) continue;
            throw DeviceError(
                fmt::format("in a check of frame {}, {:.0f} meshes were counted as drawn and {:.0f} reached the "
                            "picture; the driver is at fault",
                            frame, expected, captured.pixelSum));
        }
    }

    // Loads a plan that counts fragments, and returns its means over the checked frames.
    Totals count(Plan& plan, Inspection& inspection, PictureRef* heatMap = nullptr) {
        const std::vector<uint>& frames = inspection.frames;
        worker().load(0, plan);
        Totals totals;
        const auto share = 1 / static_cast<double>(frames.size());
        for (const uint frame : frames) {
            const bool shown = heatMap != nullptr && frame == frames.front();
            const Captured captured = captureCounts(plan, {.frame = frame, .totalsOnly = !shown});
            inspection.countsSaturated = inspection.countsSaturated || captured.saturated;
            if (shown) *heatMap = std::make_shared<const Picture>(overdrawMap(countsOf(captured)));
            totals.sum += share * captured.pixelSum;
            totals.coveredPixels += share * captured.pixelsCovered;
            totals.bytes += share * captured.weightedSum * kBytesPerWeight;
        }
        return totals;
    }

    // The CPU cannot repeat occlusion culling, but whatever that drops must have been hidden behind something.
    void requireOcclusionToLeaveNoHoles(Plan passed, Inspection& inspection, double coveredPixels) {
        for (GroupPlan& group : passed.groups) group.testsOcclusion = false;
        const double expected = count(passed, inspection).coveredPixels;
        if (coveredPixels >= expected * (1 - kMostPixelsDiffering)) return;
        throw DeviceError(fmt::format(
            "with occlusion culling the scene covers {:.0f} pixels, and without it {:.0f}; the driver is at fault",
            coveredPixels, expected));
    }

    Inspection inspectVariant(std::size_t index) {
        const LoggedStep step("drawing the pictures and counts of {}", scenario_.experiment().variants[index].name);
        const PlannedVariant& planned = *scenario_.planned(index);
        std::vector views{View::Rasterised, View::Passed};
        if (planned.mayDiscard) views.push_back(View::Undiscarded);
        if (planned.hasCards) views.push_back(View::LeafCoverage);
        if (scores_) views.push_back(View::LeftEye);
        std::map<View, Plan> plans;
        // The entries are made first, so that the threads do not change the map.
        for (const View view : views) plans.try_emplace(view);
        parallelFor(static_cast<int>(views.size()),
                    [&](int view) { plans.at(views[view]) = scenario_.plan(index, views[view]).plan; });

        for (const View view : {View::Rasterised, View::Passed, View::Undiscarded}) {
            if (plans.contains(view)) weighFragments(planned.plan, view, plans[view]);
        }

        Inspection inspection{.frames = spreadFrames(planned.plan.frames.size(), kCheckedFrames)};
        captureFrames(planned.plan, inspection);
        requireDrawsToArrive(witnessPlan(plans[View::Rasterised], scenario_.library()), inspection.frames);
        const bool mapsOverdraw = scores_ || index == scenario_.experiment().baseline;
        const Totals rasterised =
            count(plans[View::Rasterised], inspection, mapsOverdraw ? &inspection.overdrawMap : nullptr);
        const Totals passed = count(plans[View::Passed], inspection);
        if (planned.plan.pyramid) requireOcclusionToLeaveNoHoles(plans[View::Passed], inspection, passed.coveredPixels);
        const Totals undiscarded =
            planned.mayDiscard ? count(plans[View::Undiscarded], inspection) : Totals{rasterised.sum};
        inspection.fragments = rasterised.sum;
        inspection.coveredPixels = rasterised.coveredPixels;
        inspection.fragmentsPassed = passed.sum;
        inspection.fragmentsUndiscarded = undiscarded.sum;
        inspection.traffic.texels = rasterised.bytes + passed.bytes;
        inspection.traffic.blending = undiscarded.bytes;
        if (planned.hasCards) {
            inspection.leafCoverage = count(plans[View::LeafCoverage], inspection).sum /
                                      static_cast<double>(inspection.pictures[0]->values.size());
        }
        if (scores_) inspection.flicker = measureFlicker(worker(), plans[View::LeftEye]);
        return inspection;
    }

    const Gpu& gpu_;
    const PreparedScenario& scenario_;
    bool scores_;
    std::optional<Failure> stop_;
    std::optional<Worker> worker_;
    std::vector<PictureRef> pictures_;
};

}  // namespace

Inspections inspect(const Gpu& gpu, const PreparedScenario& scenario, const std::function<void(double)>& onProgress) {
    return Inspector(gpu, scenario).run(onProgress);
}

}  // namespace drawbench
