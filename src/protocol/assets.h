// Content in the form that the GPU takes. It is immutable and held by shared pointer, so an object is sent to a worker
// once, however many plans use it.
#pragma once

#include <glm/gtc/type_precision.hpp>
#include <memory>
#include <vector>

#include "shaders/interop.h"

namespace drawbench {

struct Vertex {
    vec3 position{0};
    // Signed normalised. w is how far the wind moves this vertex.
    glm::i16vec4 normal{0};
    vec2 uv{0};
    glm::u8vec4 color{255};

    vec3 unitNormal() const { return vec3(normal) / 32767.0F; }
    void setNormal(vec3 direction) {
        const float size = length(direction);
        const vec3 scaled = size > 0 ? direction * (32767.0F / size) : vec3(0, 32767, 0);
        normal = {glm::i16vec3(scaled + glm::sign(scaled) * 0.49F), normal.w};
    }
    void setSway(float weight) { normal.w = static_cast<std::int16_t>(glm::clamp(weight, 0.0F, 1.0F) * 32767); }
};
static_assert(sizeof(Vertex) == 32);

// A triangle list, counter-clockwise from the front.
struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<uint> indices;
};

enum class TextureEncoding : uint { Rgba8, Bc1, Bc3, Astc4x4, Astc6x6, Astc8x8 };

struct Texture {
    uint width = 0;
    uint height = 0;
    TextureEncoding encoding = TextureEncoding::Rgba8;
    bool srgb = true;
    // In a cube map, each level holds six faces: +X, -X, +Y, -Y, +Z, -Z.
    bool cube = false;
    std::vector<std::vector<std::uint8_t>> levels;
};

struct Shader {
    std::vector<uint> spirv;
};

using MeshRef = std::shared_ptr<const Mesh>;
using TextureRef = std::shared_ptr<const Texture>;
using ShaderRef = std::shared_ptr<const Shader>;

}  // namespace drawbench
