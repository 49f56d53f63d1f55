#pragma once

#include "content/model.h"

namespace drawbench {

// Returns the decoded albedo of a material, or null when it has none.
using AlbedoReader = std::function<PictureRef(const Material&)>;

// Bakes an impostor: one quad whose texture shows the model from kBillboardViews sides. Its vertices lie on the model's
// Y axis; the vertex shader spreads them by the material's billboardHalfWidth, and picks the view.
Part bakeBillboard(const Model& model, const AlbedoReader& albedoOf);

// A picture the size of one view, whose alpha is the union of all the billboard's views.
Picture silhouetteOf(const Picture& billboard);

}  // namespace drawbench
