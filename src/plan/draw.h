#pragma once

#include "plan/planner.h"

namespace drawbench {

// One part of one LOD, in the group that selects its instances.
struct Draw {
    const SceneItem* item = nullptr;
    const Part* part = nullptr;
    uint layerLod = 0;
    uint group = 0;
    uint groupLod = 0;
};

struct PlanContext {
    const Scenario& scenario;
    const DeviceInfo& device;
    Library& library;
    View view;
    // Its target and groups are final.
    const Plan& plan;
};

inline bool countsFragments(View view) {
    return view == View::Rasterised || view == View::Undiscarded || view == View::Passed;
}

inline bool isDebugView(View view) {
    return view >= View::Mip;
}

}  // namespace drawbench
