#pragma once

#include "plan/draw.h"

namespace drawbench {

// Builds the material's texture and sampler for each of these bindings. A missing texture becomes one neutral texel.
std::vector<TextureBinding> bindTextures(const Material& material, const std::set<uint>& bindings,
                                         const PlanContext& context);

}  // namespace drawbench
