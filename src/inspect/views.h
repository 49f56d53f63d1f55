// Pictures for people to look at: the views of `render`, and the heat maps in a report.
#pragma once

#include "devices/worker.h"
#include "plan/prepared_scenario.h"
#include "stats/filter.h"

namespace drawbench {

// The views that --view offers, by name. The first is the scene as it is timed.
const std::vector<std::pair<std::string, View>>& namedViews();

struct ViewRequest {
    std::size_t variant = 0;
    View view = View::Shaded;
    uint frame = 0;
    std::string renderDocFile;
};

struct RenderedView {
    // A view that has a legend shows it in a corner.
    Picture picture;
    // It shows only the background.
    bool empty = false;
};

// Throws a DeviceError when the device cannot run the variant.
RenderedView renderView(const Gpu& gpu, const PreparedScenario& scenario, const ViewRequest& request);

// These two colour each pixel's count of layers or its FLIP error, at a reduced size that suits a report.
Picture overdrawMap(const Plane& layers);
Picture errorMap(const Plane& flip);

}  // namespace drawbench
