// For HLSL fragment shaders: half4 frag(Varyings input) : SV_Target. The vertex shader computes only what you read.
#ifndef DRAWBENCH_HLSL
#define DRAWBENCH_HLSL

#define vec2 float2
#define vec3 float3
#define vec4 float4
#define mat4 float4x4
#include "drawbench_types.h"

[[vk::binding(0, 0)]] cbuffer DbFrame { FrameConstants dbFrame; };
[[vk::binding(0, 1)]] cbuffer DbBucket { BucketConstants dbBucket; };
#ifdef DB_SOURCE_PUSHED
[[vk::push_constant]] cbuffer DbObject { ObjectConstants dbObject; };
#define DB_MATERIAL dbObject.material
#else
#define DB_MATERIAL dbBucket.material
#endif

#define DB_MEDIUMP
#include "drawbench_common.h"
#undef vec2
#undef vec3
#undef vec4
#undef mat4

// How much of the sun reaches this point, from 0 to 1.
#ifdef DB_SHADOWS
Texture2D dbShadowMap;
SamplerComparisonState sampler_dbShadowMap;
half dbShadow(float3 positionWS) {
    // The matrix is stored by columns, and glslang reads an HLSL matrix that way too.
    float3 place = dbShadowPlace(mul(dbFrame.camera.sunClipFromWorld, float4(positionWS, 1.0)));
    return dbInShadowMap(place) ? dbShadowMap.SampleCmpLevelZero(sampler_dbShadowMap, place.xy, place.z) : 1.0;
}
#else
half dbShadow(float3 positionWS) {
    return 1.0;
}
#endif

// Vectors are in world space. The normal and the direction to the eye are not of unit length.
struct Varyings {
    [[vk::location(0)]] float2 uv : TEXCOORD0;
    [[vk::location(1)]] half3 normalWS : TEXCOORD1;
    [[vk::location(2)]] half4 color : TEXCOORD2;
    [[vk::location(3)]] float3 positionWS : TEXCOORD3;
    [[vk::location(4)]] half fogFactor : TEXCOORD4;
    [[vk::location(5)]] float3 viewDirWS : TEXCOORD5;
    float4 positionCS : SV_Position;
};

#endif
