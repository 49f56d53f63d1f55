#include "inspect/path_walk.h"

#include <numeric>
#include <set>

#include "base/log.h"
#include "inspect/frame_choice.h"
#include "plan/camera.h"
#include "protocol/asset_cache.h"

namespace drawbench {
namespace {

// A multiple of kSpreadFrames, so that those are among them.
constexpr std::size_t kMostSurveyedFrames = 2048;
// The effort of counting is measured in instances that are culled, at about 20 ns each. It is a number and not a time,
// so that every run counts the same frames.
constexpr double kMostEffort = 1e8;
constexpr double kEffortOfFrame = 1000;
constexpr double kEffortOfDraw = 10;
constexpr std::size_t kLeastCountedFrames = 16;

bool cameraMoves(const Plan& plan) {
    return std::ranges::any_of(plan.frames, [&](const CameraFrame& frame) {
        return frame.views[0].clipFromWorld != plan.frames[0].views[0].clipFromWorld;
    });
}

// The instances that each surveyed frame has in view.
std::vector<double> instancesInView(const PathSurvey& survey) {
    std::vector<double> instances(survey.frames.size());
    for (const std::vector<InView>& model : survey.inView.models) {
        for (std::size_t index = 0; index < instances.size(); ++index) instances[index] += model.at(index).instances;
    }
    return instances;
}

std::size_t affordableFrames(const PlannedVariant& planned, double inView) {
    const Plan& plan = planned.plan;
    const auto all = static_cast<double>(planned.instances);
    const bool onGpu = std::ranges::all_of(plan.groups, &GroupPlan::cullsOnGpu);
    const bool drawsEach = std::ranges::any_of(
        plan.groups, [](const GroupPlan& group) { return group.traits().delivery == InstanceDelivery::DrawConstants; });
    const double drawn = plan.options.culling == CullMode::None ? all : inView;
    const double tested = plan.options.culling == CullMode::Flat && !onGpu ? all : drawn;
    const double effort = kEffortOfFrame + tested + (drawsEach ? drawn * kEffortOfDraw : 0);
    return std::max(kLeastCountedFrames, static_cast<std::size_t>(kMostEffort / effort));
}

std::map<std::string, LayerResult> layersIn(const CountedFrames& counted, const PlannedVariant& planned) {
    std::map<std::string, LayerResult> layers;
    for (std::size_t bucket = 0; bucket < planned.origins.size(); ++bucket)
        layers[planned.origins[bucket].layer].triangles += static_cast<double>(counted.indicesDrawn.at(bucket)) / 3;
    for (auto& [name, layer] : layers) layer.triangles /= static_cast<double>(counted.counts.size());
    return layers;
}

std::string hashOfPlacements(const std::vector<Placement>& placements) {
    // A pattern this large is slow to expand, and a change to its keys shows in any picture of it.
    constexpr std::size_t kLargestPattern = 100'000;
    AssetHash sum = 0;
    for (const Placement& placement : placements) {
        if (std::holds_alternative<Recipe>(placement) && countOf(placement) > kLargestPattern) continue;
        const auto placed = expand(placement);
        for (std::size_t index = 0; index < countOf(placed->instances); ++index) {
            const auto bytes =
                std::bit_cast<std::array<char, sizeof(Transform)>>(transformAt(placed->instances, index));
            sum += hashOf({bytes.data(), bytes.size()});
        }
    }
    return fmt::format("{:016x}", sum);
}

// Under a still camera only vertices move, so one frame has the counts of them all.
PathWalk walkInPlace(Worker& worker, const PlannedVariant& planned) {
    const CountedFrames first = worker.countFrames({0, {0}});
    PathWalk walk{.layers = layersIn(first, planned)};
    for (const uint frame : spreadFrames(planned.plan.frames.size(), kSpreadFrames))
        walk.checked.frames.push_back({frame});
    walk.counted = walk.checked;
    walk.counts.assign(walk.counted.frames.size(), first.counts.at(0));
    return walk;
}

}  // namespace

PathWalk walkPath(Worker& worker, const PlannedVariant& planned, bool everyFrame) {
    const std::size_t length = planned.plan.frames.size();
    if (!cameraMoves(planned.plan)) return walkInPlace(worker, planned);
    const LoggedStep step("counting along the camera's path");
    PathSurvey survey{length, spreadFrames(length, kMostSurveyedFrames)};
    survey.inView = worker.survey({0, survey.frames, planned.modelOfGroup});
    survey.layerOfModel = planned.layerOfModel;

    const std::vector<double> inView = instancesInView(survey);
    const double meanInView = std::reduce(inView.begin(), inView.end()) / static_cast<double>(inView.size());
    const std::vector<uint> even = spreadFrames(length, everyFrame ? length : affordableFrames(planned, meanInView));
    std::map<uint, FrameCounts> counts;
    const auto count = [&](std::vector<uint> frames) {
        std::erase_if(frames, [&](uint frame) { return counts.contains(frame); });
        CountedFrames found = worker.countFrames({0, frames});
        for (std::size_t index = 0; index < frames.size(); ++index) counts[frames[index]] = found.counts.at(index);
        return found;
    };
    const CountedFrames ofEven = count(even);
    // A frame that was not counted takes the triangles of the last one that was.
    for (const uint frame : survey.frames)
        survey.triangles.push_back(static_cast<double>(std::prev(counts.upper_bound(frame))->second.triangles));

    PathWalk walk{.checked = chooseCheckedFrames(survey), .layers = layersIn(ofEven, planned)};
    for (auto& [name, layer] : walk.layers) layer.placement = hashOfPlacements(planned.placements.at(name));
    count(walk.checked.numbers());
    for (const auto& [frame, ofFrame] : counts) {
        // A frame that is counted only for being busy may be the worst, but would raise the mean.
        walk.counted.frames.push_back({frame, std::ranges::binary_search(even, frame) ? 1.0 : 0.0});
        walk.counts.push_back(ofFrame);
    }
    return walk;
}

}  // namespace drawbench
