// Estimates a frame's memory traffic from counts of what it drew, without hardware counters.
#pragma once

#include "plan/planner.h"
#include "protocol/messages.h"
#include "results/executed_work.h"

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

// What one fragment of a bucket asks of memory.
double texelBytes(const BucketPlan& bucket);
double blendingBytes(const BucketPlan& bucket);

// The traffic of one captured frame, which is number `checkedFrame` among those of `work`.
ModelledTraffic modelTraffic(const Plan& plan, const Captured& frame, const ExecutedWork& work,
                             std::size_t checkedFrame);

}  // namespace drawbench
