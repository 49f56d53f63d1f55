// Estimates a frame's memory traffic from counts of what it drew, without hardware counters.
#pragma once

#include "plan/planner.h"
#include "protocol/messages.h"

namespace drawbench {

// The bytes that a frame asks for, before any cache or compression. docs/bandwidth.md has the assumptions.
struct ModelledTraffic {
    double vertices = 0;
    double instances = 0;
    double texels = 0;
    double attachments = 0;
    double blending = 0;
    double uploads = 0;

    double total() const { return vertices + instances + texels + attachments + blending + uploads; }
};

// One captured frame's traffic, except for `texels` and `blending`.
ModelledTraffic countedTraffic(const Plan& plan, const Captured& frame);

// Captured::weightedSum times this is in bytes.
inline constexpr double kBytesPerWeight = 64;

// Weights each fragment of a counting plan by the bytes that it costs in the timed plan. View::Rasterised gets the
// texels of discarding materials, View::Passed those of the rest, and View::Undiscarded gets blending.
void weighFragments(const Plan& timed, View view, Plan& counting);

}  // namespace drawbench
