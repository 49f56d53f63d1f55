// Draws each variant in untimed frames, for its pictures and its counts, and checks that the driver did all the work.
#pragma once

#include "devices/worker.h"
#include "plan/prepared_scenario.h"
#include "plan/traffic_model.h"
#include "results/variant_result.h"
#include "stats/path_count.h"

namespace drawbench {

struct Inspection {
    // The checked frames, which are those that were drawn, and the picture of each.
    std::vector<uint> frames;
    std::vector<PictureRef> pictures;
    // The same pictures without what differs between paths by design, such as the order of blending.
    std::vector<PictureRef> picturesOnAnyPath;
    // Whether each picture shows only the background, and whether they all do.
    std::vector<bool> emptyFrames;
    bool empty = true;
    Loaded loaded;
    // One quick timing, from which the first launch sizes its blocks.
    double roughFrameMs = 1;
    std::map<std::string, LayerResult> layers;
    // These come from the whole path. With occlusion culling, only the checked frames tell the last two.
    PathCount drawCalls;
    PathCount uploadBytes;
    PathCount visibleInstances;
    PathCount triangles;
    // The rest come from the checked frames.
    PathCount fragments;
    PathCount fragmentsUndiscarded;
    PathCount fragmentsPassed;
    PathCount coveredPixels;
    // The fragment counts are too low, because the device could not count that many layers.
    bool countsSaturated = false;
    std::optional<PathCount> leafCoverage;
    // Both are empty where the device cannot count executed work.
    std::optional<ExecutedWork> work;
    std::vector<ModelledTraffic> traffic;
    std::optional<double> flicker;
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

// Whether every checked frame of this plan shows only the background.
bool showsNothing(const Gpu& gpu, const PlannedVariant& planned);

}  // namespace drawbench
