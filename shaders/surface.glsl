// The start of every built-in fragment shader: base colour, alpha and the normal to light.
#include "drawbench.glsl"
#include "lighting.glsl"

layout(location = 0) in vec2 uv;
layout(location = 0) out mediump vec4 outColor;

mediump vec4 baseColor() {
    mediump vec4 color = dbBaseColor();
#ifdef DB_ALBEDO_MAP
    color *= dbAlbedo(uv);
#endif
#if defined(DB_VERTEX_COLORS) || defined(DB_TINT)
    color *= dbVertexColor();
#endif
    return color;
}

// Discards, or returns the alpha to write.
mediump float applyAlphaMode(mediump float alpha) {
#if defined(DB_ALPHA_CLIP)
    if (alpha < dbCutoff()) discard;
    return 1.0;
#elif defined(DB_ALPHA_COVERAGE)
    // Sharpened to one pixel's width (Golus, "Anti-aliased Alpha Test", 2017).
    return clamp((alpha - dbCutoff()) / max(fwidth(alpha), 1e-3) + 0.5, 0.0, 1.0);
#elif defined(DB_ALPHA_BLEND)
    return alpha;
#else
    return 1.0;
#endif
}

mediump vec3 facingNormal(mediump vec3 normal) {
    return litNormal(normal, DB_FACING, dbInToEye);
}
