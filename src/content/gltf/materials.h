// Converts a glTF file's materials to drawbench's own.
#pragma once

#include <tiny_gltf.h>

#include <set>

#include "scenario/material.h"

namespace drawbench {

// The UV set and transform that a material's textures use. They are baked into the mesh at load.
struct UvMapping {
    int set = 0;
    glm::mat3 transform{1};

    bool operator==(const UvMapping&) const = default;
};

struct GltfMaterial {
    Material material;
    UvMapping uv;
};

// The bytes of each image that could be read, by index.
using EncodedImages = std::map<int, std::shared_ptr<const std::string>>;

// Dots in material names become underscores, so that a scenario's dotted key paths can refer to them.
std::vector<GltfMaterial> readMaterials(const tinygltf::Model& file, const Path& path, const EncodedImages& images,
                                        std::set<std::string>& notes);

}  // namespace drawbench
