#pragma once

#include "scenario/material.h"

namespace drawbench {

enum class Surface { Leaf, Bark, Grass, Rock, Ground };

// With generated albedo, normal and metallic-roughness maps. They are painted once and shared.
Material surfaceMaterial(Surface surface, int leafSide = 0);

}  // namespace drawbench
