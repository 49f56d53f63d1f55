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
};

// Adds `share` of all parts but texels and blending, from what one frame of the plan counted.
void addCountedTraffic(const Plan& plan, const Captured& frame, double share, ModelledTraffic& traffic);

// Weights the fragments of a counting plan by their bytes in the timed plan: texels of cards in View::Rasterised and of
// the rest in View::Passed, and blending in View::Undiscarded. A weighted sum times this is in bytes.
inline constexpr double kBytesPerWeight = 64;
void weighFragments(const Plan& timed, View view, Plan& counting);

}  // namespace drawbench
