#pragma once

#include "scenario/material.h"

namespace drawbench {

enum class Surface { Leaf, Bark, Grass, Rock, Ground };

// A material with generated albedo, normal and metallic-roughness maps, which are painted once and shared. `leafSide`
// is the size of Surface::Leaf's textures, in texels.
Material surfaceMaterial(Surface surface, int leafSide = 0);

}  // namespace drawbench
