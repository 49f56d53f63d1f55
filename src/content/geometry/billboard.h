#pragma once

#include "content/model.h"

namespace drawbench {

// Returns the decoded albedo of a material, or null when it has none.
using AlbedoReader = std::function<PictureRef(const Material&)>;

// One card whose texture holds the model's colours from kBillboardViews sides. Its vertices lie on the model's Y axis;
// the vertex shader spreads them by the material's billboardHalfWidth, and picks the view.
Part bakeBillboard(const Model& model, const AlbedoReader& albedoOf);

// What any of its views covers, as alpha.
Picture silhouetteOf(const Picture& billboard);

}  // namespace drawbench
