// The depth pyramid holds the farthest occluder depth, which is the smallest because depth is reversed. Its levels lie
// side by side in one image, and its eyes one above the other.
#include "culling.h"

layout(set = kPyramidSet, binding = 0, r32f) uniform PYRAMID_ACCESS image2D pyramid;

ivec2 pyramidTexel(ivec2 pixels, int eye, int level, ivec2 texel) {
    ivec2 room = (pixels + kPyramidTile - 1) / kPyramidTile * (kPyramidTile / 4);
    return ivec2(2 * room.x - (2 * room.x >> level), eye * room.y) + texel;
}
