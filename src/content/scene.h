// Turns a scenario's layers into placed models, with their LODs and materials ready for the planner.
#pragma once

#include "content/library.h"

namespace drawbench {

// The instances of one model in one layer, with every material override applied. A LOD may lack parts that trimming or
// thinning left empty.
struct SceneItem {
    const Layer* layer = nullptr;
    std::string name;
    Placement placement;
    // One model for each of the layer's LODs.
    std::vector<Model> lods;
    // A bounding sphere around every LOD, in model space: centre and radius.
    vec4 sphere{};
    // How far any vertex is above or below the origin, in model space.
    float height = 1e-6F;
    // How far wind, bending and hooks can move a vertex, in metres.
    float reach = 0;
};

// A variant's content, whatever the device. It points into the Scenario.
struct Scene {
    std::vector<SceneItem> items;
    // World bounds of the layers' base meshes, without LODs, wind or other motion.
    Box bounds;
    std::uint64_t instances = 0;
    // The triangles of all instances at LOD 0.
    std::uint64_t triangles = 0;
};

Scene buildScene(const Scenario& scenario, Library& library);

}  // namespace drawbench
