#pragma once

#include "content/gltf/materials.h"

namespace drawbench {

// A list, strip or fan as a triangle list. Empty for points and lines. Missing normals are flat, as glTF asks.
Mesh readPrimitive(const tinygltf::Model& file, const tinygltf::Primitive& primitive, const UvMapping& mapping);

}  // namespace drawbench
