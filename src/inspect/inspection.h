// Draws each variant in untimed frames, for its pictures and its counts, and checks that the driver did all the work.
#pragma once

#include "devices/worker.h"
#include "plan/prepared_scenario.h"
#include "plan/traffic_model.h"
#include "results/variant_result.h"

namespace drawbench {

struct Inspection {
    // The camera frames that were drawn, and the picture of each.
    std::vector<uint> frames;
    std::vector<PictureRef> pictures;
    // Every picture shows only the background.
    bool empty = true;
    Loaded loaded;
    // One quick timing, from which the first launch sizes its blocks.
    double roughFrameMs = 1;
    // The counts are means over the frames.
    double drawCalls = 0;
    double visibleInstances = 0;
    double triangles = 0;
    double uploadBytes = 0;
    double fragments = 0;
    double fragmentsUndiscarded = 0;
    double fragmentsPassed = 0;
    double coveredPixels = 0;
    // The fragment counts are too low, because the device could not count that many layers.
    bool countsSaturated = false;
    std::optional<double> leafCoverage;
    std::optional<double> flicker;
    ModelledTraffic traffic;
    // The baseline always has one, and the other variants only when quality is scored.
    PictureRef overdrawMap;
};

struct Inspections {
    // For each variant: its inspection, or why it was refused or failed.
    std::vector<std::variant<Inspection, Failure>> variants;
    // The baseline's first frame, supersampled; null with a reason where there is none.
    PictureRef reference;
    std::string noReference;
    // What ended the inspections early, if anything did.
    std::optional<Failure> stop;

    // Null for a variant that did not run.
    const Inspection* of(std::size_t variant) const { return std::get_if<Inspection>(&variants[variant]); }
};

// Equal pictures are returned as one object, so they can be compared by pointer.
Inspections inspect(const Gpu& gpu, const PreparedScenario& scenario, const std::function<void(double)>& onProgress);

}  // namespace drawbench
