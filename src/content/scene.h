#pragma once

#include "content/library.h"

namespace drawbench {

// Instances of one model in one layer, with every override applied. A part of a LOD may have been trimmed away.
struct SceneItem {
    const Layer* layer = nullptr;
    std::string name;
    Placement placement;
    // As many as the layer has.
    std::vector<Model> lods;
    // In model space, around every LOD.
    vec4 sphere{};
    // How far any vertex is above or below the origin, in model space.
    float height = 1e-6F;
    // How far wind, bending and hooks can move a vertex, in metres.
    float reach = 0;
};

// A variant's content, whatever the device. It points into the Scenario.
struct Scene {
    std::vector<SceneItem> items;
    // Around the layers' own meshes at rest.
    Box bounds;
    std::uint64_t instances = 0;
    // Of the nearest LODs.
    std::uint64_t triangles = 0;
};

Scene buildScene(const Scenario& scenario, Library& library);

}  // namespace drawbench
