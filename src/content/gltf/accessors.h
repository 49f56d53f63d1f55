// Bounds-checked reading of a glTF file's lists and accessors.
#pragma once

#include <tiny_gltf.h>

#include "base/error.h"
#include "shaders/interop.h"

namespace drawbench {

// Returns list[index], or throws an InputError that names the `kind` of entry that is missing.
template <class Item>
const Item& entry(const std::vector<Item>& list, int index, const char* kind) {
    if (index < 0 || index >= std::ssize(list)) {
        throw InputError("refers to {} {}, which does not exist; export the model again", kind, index);
    }
    return list[static_cast<std::size_t>(index)];
}

// Reads an accessor of any component type or stride, sparse or not. Missing components are those of (0, 0, 0, 1).
// Throws an InputError for a value that is not finite.
std::vector<vec4> readVectors(const tinygltf::Model& file, int accessor);

std::vector<uint> readIndices(const tinygltf::Model& file, int accessor);

}  // namespace drawbench
