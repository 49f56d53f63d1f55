// How whole instances lean in the wind, and away from the walker (a point that moves through the scene). Compiles as
// C++ and as GLSL.
#ifndef DRAWBENCH_MOTION_H
#define DRAWBENCH_MOTION_H

#include "instance.h"

SHARED_BEGIN

struct MotionRules {
    // The wind's waves along X and along Z. Each is speed, frequency, amplitude, unused.
    vec4 waves[2];
    float bendRadius;
    float bendStrength;
    // The model's height. 0 means that the instances stand still.
    float height;
    float unused;
};

// Shears an instance about its root. Its top moves by at most the amplitudes plus the bend's strength, in metres.
SHARED_FUNCTION Transform leaning(Transform transform, IN(MotionRules) motion, float seconds, vec3 walker) {
    vec3 origin = originOf(transform);
    vec3 noise = instanceNoise(origin);
    float phase = noise.x * 1.5f;
    vec2 lean = vec2(sin(seconds * motion.waves[0].x + origin.x * motion.waves[0].y + phase) * motion.waves[0].z,
                     sin(seconds * motion.waves[1].x + origin.z * motion.waves[1].y + phase) * motion.waves[1].z);
    float suppleness = 1.0f - 0.4f * noise.y;
    vec2 away = vec2(origin.x - walker.x, origin.z - walker.z);
    float gap = max(length(away), 1e-4f);
    lean = lean * suppleness + away * (max(0.0f, 1.0f - gap / motion.bendRadius) * motion.bendStrength / gap);
    transform.x.y += lean.x / motion.height;
    transform.z.y += lean.y / motion.height;
    return transform;
}

SHARED_END

#endif
