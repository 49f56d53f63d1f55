#version 450
// The built-in shaders: unlit, or DB_SIMPLE, or DB_PBR.
#include "surface.glsl"

layout(location = 6) in mediump vec3 inVertexLight;
layout(location = 7) in mediump vec3 inInstanceNoise;

mediump vec3 shadowed(mediump vec3 light) {
#ifdef DB_SHADOWS
    return mix(dbAmbient(), light, dbShadow());
#else
    return light;
#endif
}

// The tangent frame comes from screen derivatives (Schüler, "Normal Mapping Without Precomputed Tangents", 2013).
mediump vec3 mappedNormal(mediump vec3 normal) {
    vec3 alongY = cross(dFdy(dbInToEye), normal);
    vec3 alongX = cross(normal, dFdx(dbInToEye));
    float handedness = dot(dFdx(dbInToEye), alongY) > 0.0 ? -1.0 : 1.0;
    vec3 tangent = alongY * dFdx(uv.x) + alongX * dFdy(uv.x);
    vec3 bitangent = alongY * dFdx(uv.y) + alongX * dFdy(uv.y);
    float size = handedness * inversesqrt(max(max(dot(tangent, tangent), dot(bitangent, bitangent)), 1e-30));
    mediump vec3 texel = texture(dbNormalMap, uv).xyz * 2.0 - 1.0;
    // glTF's green points towards smaller v.
    return normalize((tangent * texel.x - bitangent * texel.y) * (size * DB_MATERIAL.normalScale) + normal * texel.z);
}

// GGX with Smith visibility and Schlick's Fresnel, and Karis' fit for the environment's share ("Physically Based
// Shading on Mobile", 2014). Light is in units that cancel the 1/pi of the diffuse term.
mediump vec3 physicalLight(mediump vec3 albedo, mediump vec3 normal, mediump vec2 roughnessAndMetallic) {
    mediump float roughness = max(roughnessAndMetallic.x, 0.08);
    mediump vec3 reflectance = mix(vec3(0.04), albedo, roughnessAndMetallic.y);
    mediump vec3 diffuse = albedo * (1.0 - roughnessAndMetallic.y);
    vec3 toEye = dbViewDirection();
    vec3 halfway = normalize(toEye + dbSunDirection());
    mediump float nDotL = max(sunCosine(normal), 0.0);
    mediump float nDotV = max(dot(normal, toEye), 0.01);
    float nDotH = max(dot(normal, halfway), 0.0);

    float alpha = roughness * roughness;
    float spread = alpha / (nDotH * nDotH * (alpha * alpha - 1.0) + 1.0);
    float visibility = 0.5 / mix(2.0 * nDotL * nDotV, nDotL + nDotV, alpha);
    mediump vec3 fresnel = mix(reflectance, vec3(1.0), pow(1.0 - clamp(dot(toEye, halfway), 0.0, 1.0), 5.0));
    mediump vec3 direct = (diffuse + fresnel * min(spread * spread * visibility, 100.0)) * dbSunColor() * nDotL;

    mediump vec4 fit = roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    mediump vec2 share = vec2(-1.04, 1.04) * (min(fit.x * fit.x, exp2(-9.28 * nDotV)) * fit.x + fit.y) + fit.zw;
    mediump vec3 reflected =
        textureLod(dbEnvironmentMap, reflect(-toEye, normal), roughness * float(kEnvironmentLastMip)).rgb;
    return direct * dbShadow() + diffuse * dbAmbient() + reflected * (reflectance * share.x + share.y);
}

void main() {
    mediump vec4 color = baseColor();
#ifdef DB_PBR
    // These are sampled before the discard, after which derivatives are undefined.
    mediump vec3 normal = dbNormal();
    mediump vec2 roughnessAndMetallic = vec2(DB_MATERIAL.roughness, DB_MATERIAL.metallic);
#ifdef DB_NORMAL_MAP
    normal = mappedNormal(normal);
#endif
#ifdef DB_METALLIC_ROUGHNESS_MAP
    roughnessAndMetallic *= texture(dbMetallicRoughnessMap, uv).gb;
#endif
#endif

    color.a = applyAlphaMode(color.a);
#ifdef DB_SEASON
    // Each instance changes to the season's colour at a different point, and keeps its variation in brightness.
    mediump float turned = clamp(dbBucket.season.a * 2.0 - inInstanceNoise.x, 0.0, 1.0);
    color.rgb = mix(color.rgb, dbBucket.season.rgb * sqrt(dot(color.rgb, vec3(0.21, 0.72, 0.07))), turned);
#endif

#if defined(DB_PBR)
    color.rgb = physicalLight(color.rgb, facingNormal(normal), roughnessAndMetallic);
#elif defined(DB_VERTEX_LIGHT)
    color.rgb *= shadowed(inVertexLight);
#elif defined(DB_SIMPLE)
    color.rgb *= shadowed(simpleLight(facingNormal(dbNormal())));
#endif
#ifdef DB_EMISSIVE
    color.rgb += DB_MATERIAL.emissive.rgb;
#endif
    outColor = vec4(dbApplyFog(color.rgb), color.a);
}
