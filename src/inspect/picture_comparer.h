#pragma once

#include "inspect/inspection.h"
#include "stats/flip.h"

namespace drawbench {

// Compares the pictures that inspect() captured of each variant, which are of a few frames along the camera's path.
// FLIP is a measure of how different two pictures look, from 0 to 1.
class PictureComparer {
public:
    PictureComparer(const PreparedScenario& scenario, const Inspections& inspections)
        : scenario_(scenario), inspections_(inspections) {}

    // Variants that differ only in how they are drawn must show the same picture. This gives the one that `variant` is
    // checked against: the baseline if it is among them, else the first. Empty when there is no other.
    std::optional<std::size_t> variantToMatch(std::size_t variant) const;

    // Two pictures of the same place on the camera's path.
    struct Pair {
        PictureRef ofVariant;
        PictureRef ofBaseline;
        uint frame = 0;
    };
    struct Difference {
        // The share of pixels that differ.
        double share = 0;
        Pair pictures;
    };
    using Pictures = std::vector<PictureRef> Inspection::*;
    // Finds the frame in which the two differ most.
    Difference worstDifference(std::size_t variant, std::size_t baseline, Pictures pictures) const;

    // Gives pixels_differing and flip over all their pictures. `errors` gets each pixel's FLIP error in the first
    // frame, unless the two pictures are equal.
    Metrics compare(std::size_t variant, std::size_t baseline, Plane& errors);
    // The FLIP error against the ideal picture, which is the baseline drawn with 16 samples a pixel.
    Metric flipToReference(std::size_t variant);

private:
    // The frames that both have checked. Paths of different lengths are paired at their evenly spread frames, and the
    // one picture of a still scene stands for every frame.
    std::vector<Pair> pairsOf(std::size_t variant, std::size_t baseline, Pictures pictures) const;
    uint viewsOf(std::size_t variant) const;
    // Empty when the two frames have different aspect ratios.
    std::optional<glm::ivec2> commonEyeSize(std::size_t variant, std::size_t baseline) const;
    // Both pictures' left eyes are resized to `size`, and judged as the display of the variant `displayOf` shows them.
    double flip(const PictureRef& picture, uint views, const PictureRef& baseline, uint baselineViews, glm::ivec2 size,
                std::size_t displayOf, Plane* errors = nullptr);

    const PreparedScenario& scenario_;
    const Inspections& inspections_;
    // A cache of filtered pictures, by picture, size and pixels per degree. A baseline is needed again and again, but
    // each entry takes 20 bytes a pixel, so only the last few are kept.
    std::list<std::pair<std::tuple<PictureRef, glm::ivec2, float>, std::shared_ptr<const FlipImage>>> recent_;
};

}  // namespace drawbench
