#pragma once

#include "content/model.h"

namespace drawbench {

using PictureReader = std::function<PictureRef(const TextureSource&)>;

// Joins the parts whose materials differ only in name and textures, with those textures packed side by side. Parts
// whose texture repeats stay as they are.
Model packAtlases(const Model& model, const PictureReader& pictureOf);

}  // namespace drawbench
