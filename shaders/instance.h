// Per-instance logic: unpacking, bounds, frustum tests and LOD choice. Compiles as C++ and as GLSL, so that every
// path selects the same instances.
#ifndef DRAWBENCH_INSTANCE_H
#define DRAWBENCH_INSTANCE_H

#include "interop.h"

SHARED_BEGIN

SHARED_CONSTANT uint kMaxLods = 7u;
SHARED_CONSTANT uint kMaxCellInstances = 256u;
SHARED_CONSTANT uint kNoLod = 0xffffffffu;

// The three rows of worldFromModel. It never mirrors or shears.
struct Transform {
    vec4 x;
    vec4 y;
    vec4 z;
};

// An upright, uniformly scaled instance. `turn` is two 16-bit floats: scale * (cos yaw, sin yaw).
struct PackedInstance {
    vec3 position;
    uint turn;
};

// A cell is the unit of coarse culling: a run of at most kMaxCellInstances neighbouring instances, and a box around
// their bounding spheres.
struct Cell {
    vec3 low;
    uint first;
    vec3 high;
    uint count;
};

// A culling frustum, and the point that distances are measured from. Planes have unit normals that point inwards.
struct CullView {
    vec4 planes[6];
    vec4 origin;
};

// How the instances of one group are culled and given their LODs.
struct SelectionRules {
    vec4 modelSphere;
    // Squared distances at which each LOD starts, ascending. The entry after the last LOD ends it.
    vec4 lodStartsLow;
    vec4 lodStartsHigh;
    // World units added to every radius, for vertices that move.
    float margin;
    float maxDistanceSquared;
    uint lodCount;
    // Non-zero when LODs follow screen size: an instance twice as large switches twice as far away.
    uint lodsFollowScale;
};

SHARED_SIZE(Transform, 48)
SHARED_SIZE(PackedInstance, 16)
SHARED_SIZE(Cell, 32)
SHARED_SIZE(CullView, 112)
SHARED_SIZE(SelectionRules, 64)

#ifndef SHARED_TYPES_ONLY

SHARED_FUNCTION Transform uprightTransform(vec3 position, vec2 turn) {
    Transform transform;
    transform.x = vec4(turn.x, 0.0f, turn.y, position.x);
    transform.y = vec4(0.0f, length(turn), 0.0f, position.y);
    transform.z = vec4(-turn.y, 0.0f, turn.x, position.z);
    return transform;
}

SHARED_FUNCTION Transform transformOf(IN(PackedInstance) instance) {
    return uprightTransform(instance.position, unpackHalves(instance.turn));
}

SHARED_FUNCTION Transform transformOf(IN(Transform) instance) {
    return instance;
}

SHARED_FUNCTION vec3 originOf(IN(Transform) transform) {
    return vec3(transform.x.w, transform.y.w, transform.z.w);
}

SHARED_FUNCTION float scaleOf(IN(PackedInstance) instance) {
    return length(unpackHalves(instance.turn));
}

// The largest of the three axis scales.
SHARED_FUNCTION float scaleOf(IN(Transform) instance) {
    vec4 squares = instance.x * instance.x + instance.y * instance.y + instance.z * instance.z;
    return sqrt(max(squares.x, max(squares.y, squares.z)));
}

SHARED_FUNCTION vec3 transformVector(IN(Transform) transform, vec3 direction) {
    return vec3(dot(vec3(transform.x), direction), dot(vec3(transform.y), direction),
                dot(vec3(transform.z), direction));
}

SHARED_FUNCTION vec3 transformPoint(IN(Transform) transform, vec3 point) {
    return transformVector(transform, point) + originOf(transform);
}

// Uses the cofactor matrix, which keeps normals perpendicular under unequal scales. The result is not normalised.
SHARED_FUNCTION vec3 transformNormal(IN(Transform) transform, vec3 normal) {
    vec3 x = vec3(transform.x);
    vec3 y = vec3(transform.y);
    vec3 z = vec3(transform.z);
    return vec3(dot(cross(y, z), normal), dot(cross(z, x), normal), dot(cross(x, y), normal));
}

SHARED_FUNCTION vec4 boundingSphere(IN(SelectionRules) rules, IN(Transform) transform, float scale) {
    return vec4(transformPoint(transform, vec3(rules.modelSphere)), rules.modelSphere.w * scale + rules.margin);
}

SHARED_FUNCTION bool sphereInView(IN(CullView) view, vec4 sphere) {
    for (int i = 0; i < 6; ++i) {
        if (dot(vec3(view.planes[i]), vec3(sphere)) + view.planes[i].w < -sphere.w) return false;
    }
    return true;
}

// The distance of the box's deepest corner (side 1) or shallowest corner (side -1) inside the worst plane. Negative
// for side 1: the box is out of view. Positive for side -1: all of it is in view.
SHARED_FUNCTION float boxDepthInView(IN(CullView) view, vec3 low, vec3 high, float side) {
    vec3 centre = (low + high) * 0.5f;
    vec3 reach = (high - low) * (0.5f * side);
    float depth = 3.0e38f;
    for (int i = 0; i < 6; ++i) {
        vec3 normal = vec3(view.planes[i]);
        depth = min(depth, dot(normal, centre) + dot(abs(normal), reach) + view.planes[i].w);
    }
    return depth;
}

SHARED_FUNCTION float distanceSquared(IN(CullView) view, vec3 point) {
    vec3 offset = point - vec3(view.origin);
    return dot(offset, offset);
}

SHARED_FUNCTION bool boxMayBeVisible(IN(CullView) view, IN(SelectionRules) rules, vec3 low, vec3 high) {
    return boxDepthInView(view, low, high, 1.0f) >= 0.0f &&
           distanceSquared(view, clamp(vec3(view.origin), low, high)) <= rules.maxDistanceSquared;
}

// kNoLod when the instance is too far, or in a range that another group draws.
SHARED_FUNCTION uint chooseLod(IN(SelectionRules) rules, float squaredDistance, float scale) {
    vec4 measure = vec4(rules.lodsFollowScale != 0u ? squaredDistance / (scale * scale) : squaredDistance);
    uint started = uint(dot(step(rules.lodStartsLow, measure) + step(rules.lodStartsHigh, measure), vec4(1.0f)));
    bool drawn = started != 0u && started <= rules.lodCount && squaredDistance <= rules.maxDistanceSquared;
    return drawn ? started - 1u : kNoLod;
}

SHARED_FUNCTION uint hashBits(uint bits) {
    // Chris Wellons' lowbias32.
    bits = (bits ^ (bits >> 16u)) * 0x7feb352du;
    bits = (bits ^ (bits >> 15u)) * 0x846ca68bu;
    return bits ^ (bits >> 16u);
}

// The box of a world grid, 3 cm wide and 2 m high, that seeds an instance's random values. Rounding to a HalfInstance
// keeps an instance in its box.
SHARED_FUNCTION vec3 noiseBoxOf(vec3 origin) {
    return floor(origin * vec3(32.0f, 0.5f, 32.0f));
}

// Three random values from 0 to 1, hashed from noiseBoxOf() alone. They cost no storage, and are the same on every path
// and in every instance format.
SHARED_FUNCTION vec3 instanceNoise(vec3 origin) {
    origin = noiseBoxOf(origin);
    uvec3 place = (floatBitsToUint(origin) & 0x7fffffffu) + 0x9e3779b9u;
    uint bits =
        hashBits(place.x + hashBits(place.y + hashBits(place.z + uint(origin.x < 0.0f) + 2u * uint(origin.z < 0.0f))));
    return vec3(bits & 255u, (bits >> 8u) & 255u, (bits >> 16u) & 255u) / 255.0f;
}

#endif

SHARED_END

#endif
