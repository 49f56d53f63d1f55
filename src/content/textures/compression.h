#pragma once

#include "base/picture.h"
#include "protocol/assets.h"

namespace drawbench {

// Encodes each mip level as RGBA8, BC or ASTC, laid out for Vulkan. Edge blocks repeat the last row and column.
std::vector<std::vector<std::uint8_t>> encodeLevels(const std::vector<Picture>& levels, TextureEncoding encoding,
                                                    bool srgb);

}  // namespace drawbench
