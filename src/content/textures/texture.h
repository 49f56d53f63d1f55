#pragma once

#include "scenario/material.h"

namespace drawbench {

struct TextureRecipe {
    // Not Auto.
    Compression compression = Compression::None;
    Mipmaps mipmaps = Mipmaps::Plain;
    int maxSize = kMaxPictureSide;
    // For Mipmaps::Coverage.
    float cutoff = 0;
    bool srgb = true;
    bool bleed = false;

    bool operator==(const TextureRecipe&) const = default;
};

Texture buildTexture(const Picture& picture, const TextureRecipe& recipe);

// A cube map of the sky above and dim ground below, which each mip level shows as a rougher surface reflects it.
Texture buildEnvironment(vec3 skyColor);

}  // namespace drawbench
