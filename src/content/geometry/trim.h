#pragma once

#include "scenario/material.h"

namespace drawbench {

// Cuts away the parts of each card where `albedo` is transparent under the material's alpha mode. What remains keeps
// its positions and attributes, so the picture does not change.
Mesh trimCards(const Mesh& mesh, const Picture& albedo, const Material& material);

}  // namespace drawbench
