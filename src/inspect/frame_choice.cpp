#include "inspect/frame_choice.h"

#include <ranges>
#include <set>

#include "plan/camera.h"

namespace drawbench {
namespace {

// A frame is in a busiest stretch if it has this share of the most that any frame has.
constexpr double kShareOfLayer = 0.8;
constexpr double kShareOfModel = 0.1;
constexpr double kShareOfTriangles = 0.98;
// Frames this close to the most count as equal to it, so that rounding does not decide between them.
constexpr double kShareOfTie = 0.999;

// How much of something each surveyed frame has.
using Amounts = std::vector<double>;

Amounts amountsOf(const std::vector<InView>& model, float InView::* member) {
    return model | std::views::transform(member) | std::ranges::to<Amounts>();
}

std::vector<Amounts> amountsOfLayers(const PathSurvey& survey, float InView::* member) {
    std::map<std::string, Amounts> byLayer;
    for (std::size_t model = 0; model < survey.inView.models.size(); ++model) {
        Amounts& sum = byLayer.try_emplace(survey.layerOfModel.at(model), survey.frames.size()).first->second;
        std::ranges::transform(sum, amountsOf(survey.inView.models[model], member), sum.begin(), std::plus());
    }
    std::vector<Amounts> all;
    all.reserve(byLayer.size());
    for (auto& [layer, amounts] : byLayer) all.push_back(std::move(amounts));
    return all;
}

// The middle one of the frames that have the most. At the ends of such a stretch a model may only graze the view.
std::size_t peakOf(const Amounts& amounts) {
    const double most = std::ranges::max(amounts);
    std::vector<std::size_t> tied;
    for (std::size_t index = 0; index < amounts.size(); ++index) {
        if (amounts[index] >= most * kShareOfTie) tied.push_back(index);
    }
    return tied.at(tied.size() / 2);
}

// Adds peaks, the earliest first, until some chosen frame has this share of each peak.
void addPeaks(const std::vector<Amounts>& all, double share, std::set<std::size_t>& chosen) {
    std::multimap<std::size_t, const Amounts*> byPeak;
    for (const Amounts& amounts : all) byPeak.emplace(peakOf(amounts), &amounts);
    for (const auto& entry : byPeak) {
        const Amounts& amounts = *entry.second;
        if (std::ranges::none_of(chosen,
                                 [&](std::size_t index) { return amounts[index] >= amounts[entry.first] * share; }))
            chosen.insert(entry.first);
    }
}

// Something may hide a layer just where it is nearest, so each third of the frames that show it gets a checked one.
void addThirds(const std::vector<Amounts>& areas, std::set<std::size_t>& chosen) {
    constexpr std::ptrdiff_t kParts = 3;
    std::set<std::vector<std::size_t>> parts;
    for (const Amounts& area : areas) {
        const double least = std::ranges::max(area) * kShareOfModel;
        std::vector<std::size_t> shown;
        for (std::size_t index = 0; index < area.size(); ++index) {
            if (area[index] > least) shown.push_back(index);
        }
        for (std::ptrdiff_t part = 0; part < kParts; ++part)
            parts.emplace(shown.begin() + std::ssize(shown) * part / kParts,
                          shown.begin() + std::ssize(shown) * (part + 1) / kParts);
    }
    for (const std::vector<std::size_t>& part : parts) {
        if (!part.empty() && std::ranges::none_of(part, [&](std::size_t index) { return chosen.contains(index); }))
            chosen.insert(part[part.size() / 2]);
    }
}

// Shares each surveyed frame among the chosen ones whose layers cover the screen most nearly as its own do.
void weigh(const std::vector<Amounts>& areas, std::size_t surveyed, const std::vector<std::size_t>& chosen,
           PathCount& checked) {
    for (std::size_t frame = 0; frame < surveyed; ++frame) {
        std::vector<double> gaps(chosen.size());
        for (std::size_t index = 0; index < chosen.size(); ++index) {
            for (const Amounts& area : areas) gaps[index] += std::abs(area[frame] - area[chosen[index]]);
        }
        const double least = std::ranges::min(gaps);
        const auto nearest = static_cast<double>(std::ranges::count(gaps, least));
        for (std::size_t index = 0; index < chosen.size(); ++index)
            checked.frames[index].weight += gaps[index] == least ? 1 / nearest : 0;
    }
}

}  // namespace

PathCount chooseCheckedFrames(const PathSurvey& survey) {
    std::set<std::size_t> chosen;
    for (const uint frame : spreadFrames(survey.pathLength, kSpreadFrames))
        chosen.insert(static_cast<std::size_t>(std::ranges::find(survey.frames, frame) - survey.frames.begin()));
    const std::vector<Amounts> areas = amountsOfLayers(survey, &InView::area);
    addPeaks(areas, kShareOfLayer, chosen);
    addPeaks(amountsOfLayers(survey, &InView::instances), kShareOfLayer, chosen);
    std::vector<Amounts> models;
    models.reserve(survey.inView.models.size());
    for (const std::vector<InView>& model : survey.inView.models) models.push_back(amountsOf(model, &InView::area));
    addPeaks(models, kShareOfModel, chosen);
    addThirds(areas, chosen);
    // This comes last because it alone depends on the path, and the other frames are then the same on every path.
    addPeaks({survey.triangles}, kShareOfTriangles, chosen);

    PathCount checked;
    for (const std::size_t index : chosen) checked.frames.push_back({.number = survey.frames.at(index), .weight = 0});
    weigh(areas, survey.frames.size(), {chosen.begin(), chosen.end()}, checked);
    return checked;
}

}  // namespace drawbench
