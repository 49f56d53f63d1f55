#pragma once

#include <tiny_gltf.h>

#include <set>

#include "scenario/material.h"

namespace drawbench {

// Which coordinates a material's textures use. It is applied to the mesh at load.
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

// Dots in names become underscores, so that a patch can name them.
std::vector<GltfMaterial> readMaterials(const tinygltf::Model& file, const Path& path, const EncodedImages& images,
                                        std::set<std::string>& notes);

}  // namespace drawbench
