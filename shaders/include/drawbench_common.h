// What drawbench.glsl and drawbench.hlsl both offer. Include one of those, not this.
#ifndef DRAWBENCH_COMMON_H
#define DRAWBENCH_COMMON_H

// Raised only when something is added; what a version offers keeps working.
#define DRAWBENCH_VERSION 1

// Colours are linear.
vec4 dbBaseColor() {
    return DB_MATERIAL.color;
}
float dbCutoff() {
    return DB_MATERIAL.cutoff;
}
// Towards the sun, of unit length.
vec3 dbSunDirection() {
    return dbFrame.lighting.towardsSun.xyz;
}
vec3 dbSunColor() {
    return dbFrame.lighting.sunColor.rgb;
}
vec3 dbAmbient() {
    return dbFrame.lighting.ambient.rgb;
}
// Seconds since frame 0.
float dbTime() {
    return dbFrame.camera.timeAndRange.x;
}
vec3 dbShadowPlace(vec4 sunClip) {
    return vec3(sunClip.xy * 0.5 + 0.5, sunClip.z);
}
bool dbInShadowMap(vec3 place) {
    return min(place.x, min(place.y, place.z)) > 0.0 && max(place.x, place.y) < 1.0;
}
vec3 dbMixFog(vec3 color, float fog) {
#ifdef DB_FOG
    return color + (dbFrame.lighting.fogColor.rgb - color) * fog;
#else
    return color;
#endif
}

#endif
