// Turns a picture into a GPU texture: resized, with mip levels, and compressed.
#pragma once

#include "scenario/material.h"

namespace drawbench {

struct TextureRecipe {
    // Never Auto: the caller has already chosen a format for the device.
    Compression compression = Compression::None;
    Mipmaps mipmaps = Mipmaps::Plain;
    int maxSize = kMaxPictureSide;
    // The alpha cutoff at which Mipmaps::Coverage preserves coverage.
    float cutoff = 0;
    bool srgb = true;
    // Spreads colours into transparent texels; see bleedColors().
    bool bleed = false;

    bool operator==(const TextureRecipe&) const = default;
};

Texture buildTexture(const Picture& picture, const TextureRecipe& recipe);

// A cube map of sky above and dim ground below. Each mip level is blurrier, as a rougher surface would reflect it.
Texture buildEnvironment(vec3 skyColor);

}  // namespace drawbench
