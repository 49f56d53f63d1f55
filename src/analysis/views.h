#pragma once

#include "analysis/prepared.h"
#include "devices/worker.h"
#include "stats/filter.h"

namespace drawbench {

// The first is the scene as it is timed.
std::vector<std::string> viewNames();

struct ViewRequest {
    std::size_t variant = 0;
    std::string view;
    uint frame = 0;
    std::string renderDocFile;
};

struct RenderedView {
    // With its legend in a corner, if it has one.
    Picture picture;
    // It shows only the background.
    bool empty = false;
};

// Throws a DeviceError when the device cannot run the variant.
RenderedView renderView(const Gpu& gpu, const PreparedScenario& scenario, const ViewRequest& request);

// Small pictures, for a report.
Picture overdrawMap(const Plane& layers);
Picture errorMap(const Plane& flip);

}  // namespace drawbench
