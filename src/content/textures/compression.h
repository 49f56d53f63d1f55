#pragma once

#include "base/picture.h"
#include "protocol/assets.h"

namespace drawbench {

// The bytes of each level, as Vulkan lays them out. Edge blocks repeat the last row and column.
std::vector<std::vector<std::uint8_t>> encodeLevels(const std::vector<Picture>& levels, TextureEncoding encoding,
                                                    bool srgb);

}  // namespace drawbench
