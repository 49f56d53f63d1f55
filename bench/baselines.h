// The plainest Vulkan that draws the same picture as a plan of one opaque bucket. Set-up uses the worker's helpers;
// frames call Vulkan directly.
#pragma once

#include "worker/frame_loop.h"
#include "worker/resources.h"

namespace drawbench {

class Baseline : public Workload {
public:
    virtual std::span<const Image> picture() const = 0;
};

using BaselineFactory = std::unique_ptr<Baseline> (*)(Resources&, const Plan&);

// Only clears the target.
std::unique_ptr<Baseline> emptyFrame(Resources& resources, const Plan& plan);

// For a per-draw plan: a push and a draw for each object, from constants made beforehand, with no culling or sorting.
std::unique_ptr<Baseline> bareLoop(Resources& resources, const Plan& plan);

// One bind, then nothing but a draw for each object.
std::unique_ptr<Baseline> bareDraws(Resources& resources, const Plan& plan);

// Instances of 80 bytes, a matrix and a colour. A CPU loop tests each and copies the survivors, for batches of 1,023.
std::unique_ptr<Baseline> textbookInstanced(Resources& resources, const Plan& plan);

// The same instances, culled on the GPU: one thread for each, and one atomic append for each survivor.
std::unique_ptr<Baseline> textbookIndirect(Resources& resources, const Plan& plan);

}  // namespace drawbench
