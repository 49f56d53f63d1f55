#pragma once

#include <functional>

#include "content/model.h"

namespace drawbench {

// A .glb of the model, with each material's base colour and its texture.
std::string exportGlb(const Model& model, const std::function<PictureRef(const TextureSource&)>& pictureOf);

}  // namespace drawbench
