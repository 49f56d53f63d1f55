#pragma once

#include <functional>

#include "content/model.h"

namespace drawbench {

// Returns the bytes of a .glb file of the model. Of each material's textures, only the base colour's is included.
std::string exportGlb(const Model& model, const std::function<PictureRef(const TextureSource&)>& pictureOf);

}  // namespace drawbench
