#version 450
// The debug views of `render --view`, except overdraw, which comes from counting fragments.
#include "palette.h"
#include "surface.glsl"

layout(location = 7) in mediump vec3 inInstanceColor;

void main() {
    float alpha = baseColor().a;
#if defined(DB_VIEW_MIP) && defined(DB_ALBEDO_MAP)
    vec3 color = paletteColor(round(textureQueryLod(dbAlbedoMap, uv).x));
#elif defined(DB_VIEW_ALPHA) && defined(DB_CARD)
    vec3 kept = alpha < dbCutoff() + 0.1 ? paletteColor(5.0) : paletteColor(3.0);
    vec3 color = alpha < dbCutoff() ? paletteColor(7.0) : kept;
#elif defined(DB_VIEW_LOD)
    vec3 color = paletteColor(float(lodPaletteStep(int(dbBucket.lod))));
#elif defined(DB_VIEW_INSTANCE)
    vec3 color = inInstanceColor * inInstanceColor;
#elif defined(DB_VIEW_DISTANCE)
    vec3 color = paletteColor(floor(length(dbInToEye) / dbFrame.camera.timeAndRange.y * float(kPaletteSteps)));
#elif defined(DB_VIEW_NORMALS)
    vec3 color = pow(facingNormal(dbNormal()) * 0.5 + 0.5, vec3(2.2));
#else
    vec3 color = vec3(0.2);
#endif
#ifndef DB_VIEW_NORMALS
    // A little shading keeps shapes readable.
    color *= 0.75 + 0.25 * abs(dot(dbNormal(), dbSunDirection()));
#endif
    outColor = vec4(color, applyAlphaMode(alpha));
}
