// The colours of the debug views, shared with the legends that explain them.
#ifndef DRAWBENCH_PALETTE_H
#define DRAWBENCH_PALETTE_H

#include "interop.h"

SHARED_BEGIN

SHARED_CONSTANT int kPaletteSteps = 8;

// A linear colour, from blue at level 0 through green and yellow to red at kPaletteSteps - 1.
SHARED_FUNCTION vec3 paletteColor(float level) {
    float share = min(max(level / float(kPaletteSteps - 1), 0.0f), 1.0f);
    vec3 color = clamp(1.5f - abs(3.4f * share + 0.3f - vec3(3.0f, 2.0f, 1.0f)), 0.0f, 1.0f);
    return color * color;
}

// Neighbouring LODs get colours far apart.
SHARED_FUNCTION int lodPaletteStep(int lod) {
    return lod * 3 % kPaletteSteps;
}

SHARED_END

#endif
