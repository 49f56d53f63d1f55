#version 450
// Builds four levels of the depth pyramid. With FROM_DEPTH they are levels 0 to 3, from a depth image with SAMPLES
// samples a pixel. Without it they are levels 4 to 7, from level 3.
#define PYRAMID_ACCESS
#include "pyramid.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(push_constant) uniform Constants {
    PyramidConstants build;
};

ivec2 pixels = ivec2(build.pixelsWide, build.pixelsHigh);

#ifdef FROM_DEPTH
const int kFirstLevel = 0;
const int kSpan = 4;
#if SAMPLES > 1
layout(set = kPyramidSet, binding = 1) uniform sampler2DMS depth;
#else
layout(set = kPyramidSet, binding = 1) uniform sampler2D depth;
#endif

float source(ivec2 place) {
    float farthest = 1.0;
    for (int i = 0; i < SAMPLES; ++i) farthest = min(farthest, texelFetch(depth, min(place, pixels - 1), i).x);
    return farthest - build.slack;
}
#else
const int kFirstLevel = 4;
const int kSpan = 2;

float source(ivec2 place) {
    return imageLoad(pyramid, pyramidTexel(pixels, build.eye, 3, min(place, (pixels - 1) / 32))).x;
}
#endif

shared float tile[8][8];

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 own = ivec2(gl_LocalInvocationID.xy);
    float farthest = 1.0;
    for (int i = 0; i < kSpan * kSpan; ++i)
        farthest = min(farthest, source(texel * kSpan + ivec2(i % kSpan, i / kSpan)));

    for (int level = 0; level < 4; ++level) {
        int reach = 1 << level >> 1;
        if (((own.x | own.y) & ((1 << level) - 1)) == 0) {
            if (level > 0) {
                farthest = min(min(farthest, tile[own.y][own.x + reach]),
                               min(tile[own.y + reach][own.x], tile[own.y + reach][own.x + reach]));
            }
            tile[own.y][own.x] = farthest;
            imageStore(pyramid, pyramidTexel(pixels, build.eye, kFirstLevel + level, texel >> level), vec4(farthest));
        }
        barrier();
    }
}
