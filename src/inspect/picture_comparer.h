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
    // checked against: the baseline if it is among them, else the first. Empty when there is no other, or when the
    // picture depends on draw order.
    std::optional<std::size_t> variantToMatch(std::size_t variant) const;

    struct Difference {
        // The share of pixels that differ.
        double share = 0;
        // The index of the picture that has that share.
        std::size_t picture = 0;
    };
    // Finds the picture in which the two differ most.
    Difference worstDifference(std::size_t variant, std::size_t baseline) const;

    // Gives pixels_differing and flip over all their pictures. `errors` gets each pixel's FLIP error in the first
    // frame, unless the two pictures are equal.
    Metrics compare(std::size_t variant, std::size_t baseline, Plane& errors);
    // The FLIP error against the ideal picture, which is the baseline drawn with 16 samples a pixel.
    Metric flipToReference(std::size_t variant);

private:
    // A still scene has one picture, which stands for every frame.
    const PictureRef& pictureAt(std::size_t variant, std::size_t index) const;
    std::size_t pictureCount(std::size_t variant, std::size_t baseline) const;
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
