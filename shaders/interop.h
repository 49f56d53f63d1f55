// The few spellings that differ between C++ and GLSL, for headers that both include.
#ifndef DRAWBENCH_INTEROP_H
#define DRAWBENCH_INTEROP_H

#ifdef __cplusplus

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <glm/glm.hpp>

#define SHARED_BEGIN namespace drawbench {
#define SHARED_END }
#define SHARED_CONSTANT inline constexpr
#define SHARED_FUNCTION inline
#define SHARED_SIZE(type, bytes) static_assert(sizeof(type) == (bytes));
#define IN(type) const type&

namespace drawbench {

using glm::mat4;
using glm::packHalf2x16;
using glm::uvec3;
using glm::uvec4;
using glm::vec2;
using glm::vec3;
using glm::vec4;
using std::cos;
using std::exp2;
using std::max;
using std::min;
using std::sin;
using std::sqrt;
using uint = std::uint32_t;

inline uvec3 floatBitsToUint(vec3 values) {
    return std::bit_cast<uvec3>(values);
}
inline vec3 uintBitsToFloat(uvec3 bits) {
    return std::bit_cast<vec3>(bits);
}

// Unpacks two 16-bit floats, which must be finite. glm::unpackHalf2x16 branches, and this runs for every instance in
// every frame.
inline vec2 unpackHalves(uint halves) {
    const auto widen = [](uint half) {
        return std::bit_cast<float>((half & 0x7fffU) << 13U | (half & 0x8000U) << 16U) * 0x1p112F;
    };
    return {widen(halves), widen(halves >> 16U)};
}

}  // namespace drawbench

#else

#define SHARED_BEGIN
#define SHARED_END
#define SHARED_CONSTANT const
#define SHARED_FUNCTION
#define SHARED_SIZE(type, bytes)
#define IN(type) type
#ifdef SOFTWARE_RENDERER
// lavapipe 22 on Arm aborts on unpackHalf2x16. This gives the same bits for finite halves.
vec2 unpackHalves(uint halves) {
    uvec2 bits = uvec2(halves << 16u, halves);
    vec2 size = uintBitsToFloat((bits >> 3u & 0x0fffe000u) + (112u << 23u));
    return min(size, 2.0 * size - 1.0 / 16384.0) * mix(vec2(1.0), vec2(-1.0), lessThan(ivec2(bits), ivec2(0)));
}
#else
#define unpackHalves unpackHalf2x16
#endif

#endif
#endif
