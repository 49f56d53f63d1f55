#pragma once

#include <tiny_gltf.h>

#include "base/error.h"
#include "shaders/interop.h"

namespace drawbench {

// An entry of one of the file's lists, or an InputError.
template <class Item>
const Item& entry(const std::vector<Item>& list, int index, const char* kind) {
    if (index < 0 || index >= std::ssize(list)) {
        throw InputError("refers to {} {}, which does not exist; export the model again", kind, index);
    }
    return list[static_cast<std::size_t>(index)];
}

// Any component type, stride or sparseness. Missing components are those of (0, 0, 0, 1). Every value is finite.
std::vector<vec4> readVectors(const tinygltf::Model& file, int accessor);

std::vector<uint> readIndices(const tinygltf::Model& file, int accessor);

}  // namespace drawbench
