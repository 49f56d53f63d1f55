// Loads glTF files, either as one model or as a level of instanced meshes.
#pragma once

#include <set>

#include "content/model.h"

namespace drawbench {

struct GltfMesh {
    std::string name;
    // One part for each primitive, and the index of its material in the file.
    std::vector<std::pair<int, Part>> primitives;
    // worldFromMesh of each node that shows it.
    std::vector<Transform> nodes;
};

// The default scene of a glTF file.
struct GltfScene {
    std::vector<GltfMesh> meshes;
    // Notes for the user on what the file holds that is not drawn.
    std::set<std::string> notes;
};

using FileReader = std::function<std::string(const Path&)>;

// Throws an InputError for a broken file, or one that holds no triangles or needs an unsupported extension.
GltfScene loadGltf(const Path& file, const FileReader& read);

// The whole scene as one model, with a part for each material.
Model flatten(const GltfScene& scene);

// Each mesh as a model, with its nodes as instances.
std::vector<PlacedModel> instancesOf(const GltfScene& scene);

}  // namespace drawbench
