#pragma once

#include "content/model.h"
#include "scenario/scenario.h"

namespace drawbench {

// Builds one of the procedural models: a tree, a bush, grass, a rock, ground, a cube or a quad.
Model generateModel(const GeneratedMesh& recipe);

}  // namespace drawbench
