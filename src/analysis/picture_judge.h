#pragma once

#include "analysis/inspection.h"
#include "stats/flip.h"

namespace drawbench {

// Compares the pictures of inspected variants.
class PictureJudge {
public:
    PictureJudge(const PreparedScenario& scenario, const Inspections& inspections)
        : scenario_(scenario), inspections_(inspections) {}

    // The variant whose picture this one must match: the baseline if it qualifies, else the first that does. Empty when
    // there is no other, or when the picture depends on draw order.
    std::optional<std::size_t> mustMatch(std::size_t variant) const;

    struct Difference {
        double share = 0;
        // Of the checked frame where it is largest.
        std::size_t picture = 0;
    };
    // For two variants that render at one size.
    Difference worstDifference(std::size_t variant, std::size_t baseline) const;

    // pixels_differing and flip, over the checked frames. `errors` gets the first one's FLIP, unless the two are alike.
    Named<Metric> compare(std::size_t variant, std::size_t baseline, Plane& errors);
    Metric flipToReference(std::size_t variant);

    // Frees what it keeps for the next comparison.
    void forget() { recent_.clear(); }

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
    // The latest few: baselines recur, and each takes 20 bytes a pixel.
    std::list<std::pair<std::tuple<PictureRef, glm::ivec2, float>, std::shared_ptr<const FlipImage>>> recent_;
};

}  // namespace drawbench
