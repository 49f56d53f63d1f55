#pragma once

#include <functional>
#include <map>
#include <optional>

#include "base/files.h"
#include "base/picture.h"
#include "protocol/plan.h"

namespace drawbench {

// A file that a scenario names, and the key that names it, for messages.
struct FileRef {
    Path path;
    std::string key;

    bool operator==(const FileRef& other) const { return path == other.path; }
};

// A file, or a picture that was generated; neither means no texture.
struct TextureSource {
    std::optional<FileRef> file;
    // The file's bytes, where they came with a model. They are decoded only if a shader samples them.
    std::shared_ptr<const std::string> encoded;
    PictureRef picture;
    Wrap wrapU = Wrap::Repeat;
    Wrap wrapV = Wrap::Repeat;
    bool srgb = true;

    bool exists() const { return file || picture; }
    bool operator==(const TextureSource&) const = default;
};

enum class Shading { Unlit, Simple, Pbr, Custom };
enum class AlphaMode { Opaque, Clip, Blend, Coverage };
enum class Sides { Front, Both, TwoPass };
enum class BackFaces { Flip, View, Abs, Keep, Hemisphere };
enum class LightingRate { Pixel, Vertex };
enum class Mipmaps { None, Plain, Coverage };
enum class Compression { Auto, None, Bc, Astc4x4, Astc6x6, Astc8x8 };
enum class Precision { Source, Half, Full };

struct Parameter {
    vec4 value{0};
    int components = 1;

    bool operator==(const Parameter&) const = default;
};

// The members are the schema's material keys. Start from defaultMaterial().
struct Material {
    std::string name;
    Shading shading{};
    FileRef shaderFile;
    vec4 color{};
    TextureSource albedo;
    TextureSource normalMap{.srgb = false};
    TextureSource metallicRoughness{.srgb = false};
    float normalScale = 1;
    float metallic{};
    float roughness{};
    vec4 emissive{};
    bool vertexColors{};
    float season{};
    vec4 seasonColor{};
    vec2 atlasCells{1};

    AlphaMode alpha{};
    float cutoff{};
    std::optional<bool> depthWrite;
    Sides sides{};
    BackFaces backFaces{};
    LightingRate lighting{};
    float depthBias{};
    float depthBiasSlope{};
    int order{};
    bool prepass{};
    StencilUse stencil{};

    bool trim{};
    int trimCorners{};
    int trimPieces{};
    float thin{};

    Filter filter{};
    int anisotropy{};
    Mipmaps mipmaps{};
    float mipBias{};
    float maxMip{};
    int maxTextureSize{};
    Compression compression{};
    bool bleed{};

    Precision precision{};
    std::string entry;
    // Empty leaves the macro undefined.
    std::map<std::string, std::optional<std::string>> defines;
    std::map<std::string, Parameter> parameters;
    std::map<std::string, TextureSource> textures;
    std::optional<FileRef> vertexHook;
    float hookReach{};
    // Non-zero for a baked billboard.
    float billboardHalfWidth = 0;

    bool writesDepth() const { return depthWrite.value_or(alpha != AlphaMode::Blend); }
    bool isCard() const { return alpha != AlphaMode::Opaque; }
    bool operator==(const Material&) const = default;
};

Material defaultMaterial(std::string name);

// One function for each material key that the scenario sets. Applied in order, they override a model's own values.
using MaterialEdits = std::vector<std::function<void(Material&)>>;

// The `material` and `materials` keys of a layer or a LOD.
struct MaterialOverrides {
    MaterialEdits all;
    std::map<std::string, MaterialEdits> named;
    std::string key;

    void applyTo(Material& material) const;
};

}  // namespace drawbench
