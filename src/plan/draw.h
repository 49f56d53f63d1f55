// The types that the planner's steps share.
#pragma once

#include "plan/planner.h"

namespace drawbench {

// One part (a mesh and its material) of one LOD, and the group that selects its instances. It becomes a bucket for each
// pass that draws it.
struct Draw {
    const SceneItem* item = nullptr;
    const Part* part = nullptr;
    // The LOD's index in the layer. `groupLod` is its index in the group, which may hold only some of the layer's LODs.
    uint layerLod = 0;
    uint group = 0;
    uint groupLod = 0;
};

struct PlanContext {
    const Scenario& scenario;
    const DeviceInfo& device;
    Library& library;
    View view;
    // The plan so far. Its target and groups are final.
    const Plan& plan;
};

inline bool countsFragments(View view) {
    return view == View::Rasterised || view == View::Undiscarded || view == View::Passed;
}

inline bool isDebugView(View view) {
    return view >= View::Mip;
}

}  // namespace drawbench
