#pragma once

#include "inspect/inspection.h"
#include "stats/flip.h"

namespace drawbench {

// Compares the pictures of inspected variants.
class PictureComparer {
public:
    PictureComparer(const PreparedScenario& scenario, const Inspections& inspections)
        : scenario_(scenario), inspections_(inspections) {}

    // The variant whose picture this one must match: the baseline if it qualifies, else the first that does. Empty when
    // there is no other, or when the picture depends on draw order.
    std::optional<std::size_t> mustMatch(std::size_t variant) const;

    struct Difference {
        // The share of pixels that differ.
        double share = 0;
        // Which of the checked frames has that share.
        std::size_t picture = 0;
    };
    // Finds the checked frame in which the two differ most.
    Difference worstDifference(std::size_t variant, std::size_t baseline) const;

    // Gives pixels_differing and flip over the checked frames. `errors` gets each pixel's FLIP error in the first
    // frame, unless the two pictures are equal.
    Metrics compare(std::size_t variant, std::size_t baseline, Plane& errors);
    Metric flipToReference(std::size_t variant);

private:
    // A still scene has one picture, which stands for every frame.
    const PictureRef& pictureAt(std::size_t variant, std::size_t index) const;
    std::size_t pictureCount(std::size_t variant, std::size_t baseline) const;
    uint viewsOf(std::size_t variant) const;
    // Empty when the two frames have different shapes.
    std::optional<glm::ivec2> commonEyeSize(std::size_t variant, std::size_t baseline) const;
    double flip(const PictureRef& picture, uint views, const PictureRef& baseline, uint baselineViews, glm::ivec2 size,
                std::size_t seenAs, Plane* errors = nullptr);

    const PreparedScenario& scenario_;
    const Inspections& inspections_;
    // The last few pictures as FLIP filters them. A baseline is needed again and again, but each takes 20 bytes a
    // pixel.
    std::list<std::pair<std::tuple<PictureRef, glm::ivec2, float>, std::shared_ptr<const FlipImage>>> recent_;
};

}  // namespace drawbench
