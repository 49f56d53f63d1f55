#version 450
// FXAA in its console form, which is the one that mobile engines ship: five taps find an edge, and four blur along it
// (Lottes, "FXAA", 2009).

layout(set = 0, binding = 0) uniform mediump sampler2D scene;
layout(location = 0) in vec2 uv;
layout(location = 0) out mediump vec4 outColor;

mediump vec3 tap(vec2 pixels) {
    return textureLod(scene, uv + pixels / vec2(textureSize(scene, 0)), 0.0).rgb;
}

mediump float luma(mediump vec3 linear) {
    return sqrt(dot(linear, vec3(0.299, 0.587, 0.114)));
}

void main() {
    mediump vec3 centre = tap(vec2(0.0));
    // Top left, top right, bottom left, bottom right.
    mediump vec4 corners = vec4(luma(tap(vec2(-0.5, -0.5))), luma(tap(vec2(0.5, -0.5))), luma(tap(vec2(-0.5, 0.5))),
                                luma(tap(vec2(0.5, 0.5))));
    mediump float darkest = min(luma(centre), min(min(corners.x, corners.y), min(corners.z, corners.w)));
    mediump float lightest = max(luma(centre), max(max(corners.x, corners.y), max(corners.z, corners.w)));
    outColor = vec4(centre, 1.0);
    if (lightest - darkest < max(0.05, lightest * 0.125)) return;

    mediump vec2 along = normalize(vec2(dot(corners, vec4(-1, -1, 1, 1)), dot(corners, vec4(1, -1, 1, -1))) + 1e-3);
    mediump vec2 far = clamp(along / (min(abs(along.x), abs(along.y)) * 8.0 + 1e-3), -2.0, 2.0) * 2.0;
    mediump vec3 narrow = (tap(along * 0.5) + tap(along * -0.5)) * 0.5;
    mediump vec3 wide = (tap(far) + tap(-far)) * 0.25 + narrow * 0.5;
    outColor.rgb = luma(wide) < darkest || luma(wide) > lightest ? narrow : wide;
}
