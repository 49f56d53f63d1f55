#pragma once

#include "content/gltf/materials.h"

namespace drawbench {

// Reads a triangle list, strip or fan as a triangle list. The mesh is empty for points and lines. Missing normals
// become flat ones, as glTF requires.
Mesh readPrimitive(const tinygltf::Model& file, const tinygltf::Primitive& primitive, const UvMapping& mapping);

}  // namespace drawbench
