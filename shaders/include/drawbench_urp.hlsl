// The names that a Unity URP fragment function most often uses.
#ifndef DRAWBENCH_URP_HLSL
#define DRAWBENCH_URP_HLSL

#include "drawbench.hlsl"

#define TEXTURE2D(name) Texture2D name
#define TEXTURECUBE(name) TextureCube name
#define SAMPLER(name) SamplerState name
#define SAMPLE_TEXTURE2D(map, state, uv) map.Sample(state, uv)
#define SAMPLE_TEXTURE2D_LOD(map, state, uv, lod) map.SampleLevel(state, uv, lod)
#define SAMPLE_TEXTURE2D_BIAS(map, state, uv, bias) map.SampleBias(state, uv, bias)
#define SAMPLE_TEXTURECUBE_LOD(map, state, direction, lod) map.SampleLevel(state, direction, lod)
#define TRANSFORM_TEX(uv, map) (uv)
#define UNITY_SETUP_INSTANCE_ID(input)
#define UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input)
#define FRONT_FACE_TYPE bool
#define FRONT_FACE_SEMANTIC SV_IsFrontFace
#define IS_FRONT_VFACE(face, front, back) ((face) ? (front) : (back))
#define real half
#define real2 half2
#define real3 half3
#define real4 half4

// A material parameter of the same name overrides each of these.
#ifndef _BaseColor
#define _BaseColor half4(dbBaseColor())
#endif
#ifndef _Color
#define _Color half4(dbBaseColor())
#endif
#ifndef _Cutoff
#define _Cutoff half(dbCutoff())
#endif
#define _Time (dbTime() * float4(0.05, 1.0, 2.0, 3.0))
#define _MainLightPosition float4(dbSunDirection(), 0.0)
#define _MainLightColor half4(dbSunColor(), 1.0)
#define _WorldSpaceCameraPos dbFrame.camera.position.xyz

struct Light {
    half3 direction;
    half3 color;
    half distanceAttenuation;
    half shadowAttenuation;
};

Light GetMainLight() {
    Light light = {half3(dbSunDirection()), half3(dbSunColor()), 1.0, 1.0};
    return light;
}
float4 TransformWorldToShadowCoord(float3 positionWS) {
    return float4(positionWS, 1.0);
}
Light GetMainLight(float4 shadowCoord) {
    Light light = GetMainLight();
    light.shadowAttenuation = dbShadow(shadowCoord.xyz);
    return light;
}
half3 SampleSH(half3 normalWS) {
    return half3(dbAmbient());
}
half3 MixFog(half3 color, half fogFactor) {
    return half3(dbMixFog(color, fogFactor));
}
half3 LightingLambert(half3 lightColor, half3 lightDirection, half3 normalWS) {
    return lightColor * saturate(dot(normalWS, lightDirection));
}
half3 UnpackNormal(half4 texel) {
    return texel.xyz * 2.0 - 1.0;
}
half3 NormalizeNormalPerPixel(half3 normalWS) {
    return normalize(normalWS);
}
float3 SafeNormalize(float3 direction) {
    return direction * rsqrt(max(dot(direction, direction), 1e-12));
}
float3 GetWorldSpaceNormalizeViewDir(float3 positionWS) {
    return normalize(_WorldSpaceCameraPos - positionWS);
}

#endif
