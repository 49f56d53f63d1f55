#include "inspect/picture_comparer.h"

#include "inspect/captures.h"
#include "plan/camera.h"
#include "stats/difference.h"

namespace drawbench {

std::optional<std::size_t> PictureComparer::variantToMatch(std::size_t variant) const {
    const Experiment& experiment = scenario_.experiment();
    std::vector<std::size_t> alike;
    for (std::size_t other = 0; other < experiment.variants.size(); ++other) {
        if (inspections_.of(other) == nullptr ||
            experiment.variants[other].pictureSignature != experiment.variants[variant].pictureSignature)
            continue;
        alike.insert(other == experiment.baseline ? alike.begin() : alike.end(), other);
    }
    return alike.front() != variant ? std::optional(alike.front()) : std::nullopt;
}

PictureComparer::Difference PictureComparer::worstDifference(std::size_t variant, std::size_t baseline,
                                                             Pictures pictures) const {
    Difference worst;
    for (const Pair& pair : pairsOf(variant, baseline, pictures)) {
        const PictureRef& picture = pair.ofVariant;
        const PictureRef& expected = pair.ofBaseline;
        if (picture == expected) continue;
        const auto eye = [&](const PictureRef& whole, std::size_t owner) {
            return resized(leftEye(*whole, viewsOf(owner)), commonEyeSize(variant, baseline).value_or(glm::ivec2(1)));
        };
        const bool sameLayout = picture->size() == expected->size() && viewsOf(variant) == viewsOf(baseline);
        const double share = sameLayout ? shareDiffering(*picture, *expected)
                                        : shareDiffering(eye(picture, variant), eye(expected, baseline));
        if (share > worst.share) worst = {share, pair};
    }
    return worst;
}

Metrics PictureComparer::compare(std::size_t variant, std::size_t baseline, Plane& errors) {
    Metrics metrics;
    const auto size = commonEyeSize(variant, baseline);
    if (!size) {
        for (const MetricId metric : {MetricId::PixelsDiffering, MetricId::Flip})
            metrics[metric] = Metric::missing("the two targets have different shapes");
        return metrics;
    }
    const std::vector<Pair> pairs = pairsOf(variant, baseline, &Inspection::pictures);
    std::vector<double> means(pairs.size());
    for (std::size_t index = 0; index < means.size(); ++index) {
        means[index] = flip(pairs[index].ofVariant, viewsOf(variant), pairs[index].ofBaseline, viewsOf(baseline), *size,
                            baseline, index == 0 ? &errors : nullptr);
    }
    metrics[MetricId::PixelsDiffering] = {worstDifference(variant, baseline, &Inspection::pictures).share, "pictures"};
    metrics[MetricId::Flip] = {mean(means), "pictures"};
    return metrics;
}

Metric PictureComparer::flipToReference(std::size_t variant) {
    const std::size_t baseline = scenario_.experiment().baseline;
    if (!inspections_.reference) return Metric::missing(inspections_.noReference);
    if (!commonEyeSize(variant, baseline))
        return Metric::missing("its target and the baseline's have different shapes");
    return {flip(inspections_.of(variant)->pictures[0], viewsOf(variant), inspections_.reference, 1,
                 inspections_.reference->size(), baseline),
            "pictures"};
}

std::vector<PictureComparer::Pair> PictureComparer::pairsOf(std::size_t variant, std::size_t baseline,
                                                            Pictures pictures) const {
    const auto lengthOf = [&](std::size_t index) { return scenario_.planned(index)->plan.frames.size(); };
    const auto pictureAt = [&](std::size_t index, uint frame) {
        const Inspection& inspection = *inspections_.of(index);
        const auto found = std::ranges::find(inspection.frames, frame);
        return found != inspection.frames.end() ? (inspection.*pictures)[found - inspection.frames.begin()] : nullptr;
    };
    const auto framesOf = [&](std::size_t index) {
        return lengthOf(variant) == lengthOf(baseline) ? inspections_.of(variant)->frames
                                                       : spreadFrames(lengthOf(index), kSpreadFrames);
    };
    const std::vector<uint> own = framesOf(variant);
    const std::vector<uint> other = framesOf(baseline);
    std::vector<Pair> pairs;
    for (std::size_t index = 0; index < std::max(own.size(), other.size()); ++index) {
        const uint frame = own[std::min(index, own.size() - 1)];
        if (PictureRef expected = pictureAt(baseline, other[std::min(index, other.size() - 1)]))
            pairs.push_back({pictureAt(variant, frame), std::move(expected), frame});
    }
    return pairs;
}

uint PictureComparer::viewsOf(std::size_t variant) const {
    return scenario_.planned(variant)->plan.target.views();
}

std::optional<glm::ivec2> PictureComparer::commonEyeSize(std::size_t variant, std::size_t baseline) const {
    const auto targetOf = [&](std::size_t index) { return scenario_.experiment().variants[index].scenario.target; };
    const auto aspectOf = [&](std::size_t index) {
        return static_cast<double>(targetOf(index).size.x) / targetOf(index).size.y;
    };
    constexpr double kRoundingOfAspect = 0.005;
    if (std::abs(aspectOf(variant) / aspectOf(baseline) - 1) > kRoundingOfAspect) return std::nullopt;
    return displaySize(targetOf(baseline), scenario_.device());
}

double PictureComparer::flip(const PictureRef& picture, uint views, const PictureRef& baseline, uint baselineViews,
                             glm::ivec2 size, std::size_t displayOf, Plane* errors) {
    if (picture == baseline) return 0;
    const Target& target = scenario_.experiment().variants[displayOf].scenario.target;
    // A target that was shrunk for a software renderer still fills the same view.
    const float pixelsPerDegree =
        target.pixelsPerDegree * static_cast<float>(size.y) / static_cast<float>(target.size.y);
    const auto prepared = [&](const PictureRef& whole, uint eyes) {
        const std::tuple key(whole, size, pixelsPerDegree);
        const auto found = std::ranges::find_if(recent_, [&](const auto& entry) { return entry.first == key; });
        if (found != recent_.end()) {
            recent_.splice(recent_.begin(), recent_, found);
        } else {
            recent_.emplace_front(
                key, std::make_shared<const FlipImage>(resized(leftEye(*whole, eyes), size), pixelsPerDegree));
            if (recent_.size() > 2 * kSpreadFrames + 1) recent_.pop_back();
        }
        return recent_.front().second;
    };
    return meanFlip(*prepared(picture, views), *prepared(baseline, baselineViews), errors);
}

}  // namespace drawbench
