#pragma once

#include "content/model.h"
#include "scenario/scenario.h"

namespace drawbench {

Model generateModel(const GeneratedMesh& recipe);

}  // namespace drawbench
