// The bindings and the visibility tests that cull_cells.comp and cull_instances.comp share.
#include "culling.h"
#include "frame.glsl"

layout(push_constant) uniform Constants {
    CullConstants cull;
};
layout(set = kCullSet, binding = 4) uniform Groups {
    GroupConstants groups[kMaxChunkGroups];
};

#ifdef OCCLUSION
#define PYRAMID_ACCESS readonly
#include "pyramid.glsl"

// Whether the depth pyramid hides a box from this eye. `reach` is the box's half size.
bool hiddenFrom(int eye, vec3 centre, vec3 reach) {
    mat4 clipFromWorld = frame.camera.views[eye].clipFromWorld;
    vec4 middle = clipFromWorld * vec4(centre, 1.0);
    vec3 low = vec3(3.0e38);
    vec3 high = vec3(-3.0e38);
    for (int corner = 0; corner < 8; ++corner) {
        vec3 side = vec3(corner & 1, corner >> 1 & 1, corner >> 2) * 2.0 - 1.0;
        vec4 clip = middle + clipFromWorld * vec4(reach * side, 0.0);
        // A box that crosses the near plane cannot be projected, so it counts as visible.
        if (clip.w <= clip.z) return false;
        low = min(low, clip.xyz / clip.w);
        high = max(high, clip.xyz / clip.w);
    }
    ivec2 pixels = ivec2(cull.pixelsWide, cull.pixelsHigh);
    ivec2 first = ivec2(clamp((low.xy * 0.5 + 0.5) * vec2(pixels) - 1.0, vec2(0.0), vec2(pixels - 1)));
    ivec2 last = ivec2(clamp((high.xy * 0.5 + 0.5) * vec2(pixels) + 1.0, vec2(0.0), vec2(pixels - 1)));
    // The level at which the rectangle spans at most five texels each way.
    int level = clamp(findMSB(max(last.x - first.x, last.y - first.y)) - 3, 0, kPyramidLevels - 1);
    first >>= level + 2;
    last >>= level + 2;
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            if (high.z >= imageLoad(pyramid, pyramidTexel(pixels, eye, level, ivec2(x, y))).x) return false;
        }
    }
    return true;
}
#endif

// Whether occluders cover all of this box, for every eye.
bool hidden(uint group, vec3 centre, vec3 reach) {
#ifdef OCCLUSION
    return groups[group].testsOcclusion != 0u && hiddenFrom(0, centre, reach) &&
           (cull.eyes == 1u || hiddenFrom(1, centre, reach));
#else
    return false;
#endif
}

uint groupOf(Cell cell) {
    return cell.count >> kCellGroupShift;
}

bool cellMayBeVisible(Cell cell) {
    return boxMayBeVisible(frame.camera.cull, groups[groupOf(cell)].rules, cell.low, cell.high);
}
