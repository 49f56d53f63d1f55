#pragma once

#include "plan/draw.h"

namespace drawbench {

// A texture for each of these bindings. One that the material lacks is a single neutral texel.
std::vector<TextureBinding> bindTextures(const Material& material, const std::set<uint>& bindings,
                                         const PlanContext& context);

}  // namespace drawbench
