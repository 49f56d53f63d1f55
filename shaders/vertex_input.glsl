// The vertex attributes, and loadInstance() for wherever the path keeps instances (DB_SOURCE_*). Include blocks.glsl
// first.
layout(location = 0) in vec3 inPosition;
layout(location = 1) in vec4 inNormalAndSway;
layout(location = 2) in vec2 inUv;
layout(location = 3) in vec4 inColor;

#if defined(DB_SOURCE_PUSHED)
Transform loadInstance() {
    return dbObject.transform;
}
#elif defined(DB_SOURCE_RESIDENT)
layout(set = kObjectSet, binding = 0) uniform DbResident {
    Transform residentTransform;
};
Transform loadInstance() {
    return residentTransform;
}
#elif defined(DB_SOURCE_MATRIX_BUFFER) || defined(DB_SOURCE_PACKED_BUFFER)
layout(set = kListSet, binding = 0) readonly buffer DbList {
#ifdef DB_SOURCE_PACKED_BUFFER
    PackedInstance listedInstances[];
#else
    Transform listedInstances[];
#endif
};
Transform loadInstance() {
    return transformOf(listedInstances[gl_InstanceIndex]);
}
#elif defined(DB_SOURCE_MATRIX_ATTRIBUTES)
layout(location = 4) in vec4 inRows[3];
Transform loadInstance() {
    return Transform(inRows[0], inRows[1], inRows[2]);
}
#elif defined(DB_SOURCE_PACKED_ATTRIBUTES)
layout(location = 4) in vec3 inOrigin;
layout(location = 5) in vec2 inTurn;
Transform loadInstance() {
    return uprightTransform(inOrigin, inTurn);
}
#else
#define DB_BAKED
#ifdef DB_SOURCE_BAKED_WITH_ORIGIN
layout(location = 4) in vec4 inOriginAndScale;
#else
const vec4 inOriginAndScale = vec4(0.0, 0.0, 0.0, 1.0);
#endif
#endif
