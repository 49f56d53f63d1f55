// Everything that a worker needs to draw one variant. It names no technique: the host has already turned sides,
// pre-passes, LODs and debug views into groups and buckets.
#pragma once

#include <optional>
#include <string>

#include "protocol/assets.h"
#include "scene/instance_store.h"
#include "shaders/constants.h"

namespace drawbench {

inline constexpr uint kFramesInFlight = 2;

enum class PathKind : uint { PerDraw, Instanced, Merged, Indirect };
enum class Stereo : uint { Off, Multiview, TwoPass };
enum class ColorFormat : uint { Srgb8, Count16 };

struct TargetPlan {
    // Of one eye.
    uint width = 0;
    uint height = 0;
    uint samples = 1;
    Stereo stereo = Stereo::Off;
    ColorFormat format = ColorFormat::Srgb8;
    bool stencil = false;
    // 0 is off; 1 to 3 shade ever more of the rim coarsely.
    uint foveation = 0;

    uint views() const { return stereo == Stereo::Off ? 1 : 2; }
    bool operator==(const TargetPlan&) const = default;
};

// Where the vertex shader finds its instance.
enum class InstanceSource : uint {
    Pushed,
    Resident,
    MatrixAttributes,
    PackedAttributes,
    MatrixBuffer,
    PackedBuffer,
    Baked,
    BakedWithOrigin
};
enum class FaceCulling : uint { None, Back, Front };
enum class Blend : uint { Off, Alpha, Add, NoColor };
enum class DepthTest : uint { Nearer, Equal, Off };
enum class StencilUse : uint { Off, Mark, Skip, Once };

struct PipelineState {
    InstanceSource source = InstanceSource::Pushed;
    FaceCulling culling = FaceCulling::Back;
    Blend blend = Blend::Off;
    DepthTest depthTest = DepthTest::Nearer;
    StencilUse stencil = StencilUse::Off;
    bool depthWrite = true;
    bool alphaToCoverage = false;
    // Positive is towards the camera.
    float depthBiasUnits = 0;
    float depthBiasSlope = 0;

    auto operator<=>(const PipelineState&) const = default;
};

enum class Filter : uint { Nearest, Bilinear, Trilinear };
enum class Wrap : uint { Repeat, Clamp, Mirror };

struct SamplerState {
    Filter filter = Filter::Trilinear;
    Wrap wrapU = Wrap::Repeat;
    Wrap wrapV = Wrap::Repeat;
    float anisotropy = 1;
    float mipBias = 0;
    float maxMip = 16;

    bool operator==(const SamplerState&) const = default;
};

struct TextureBinding {
    uint binding = 0;
    TextureRef texture;
    SamplerState sampler;
};

// A set of instances that one path selects.
struct GroupPlan {
    PathKind path = PathKind::Indirect;
    Placement placement;
    SelectionRules rules{};
    // For the indirect path. Without `cullCells` every instance is tested; without either, every one is drawn.
    ShaderRef cullCells;
    ShaderRef cullInstances;
};

// One mesh with one pipeline and material, drawn for the instances of one LOD of one group.
struct BucketPlan {
    std::string name;
    uint group = 0;
    uint lod = 0;
    // Neighbouring buckets with the same non-zero number are drawn back to front together, by paths that can sort.
    uint sortedRun = 0;
    MeshRef mesh;
    ShaderRef vertexShader;
    // Null draws depth and stencil only.
    ShaderRef fragmentShader;
    PipelineState state;
    std::vector<TextureBinding> textures;
    BucketConstants constants{};
};

// A full-screen triangle that reads the scene's picture and writes the final one.
struct PostPlan {
    ShaderRef vertexShader;
    ShaderRef fragmentShader;
};

enum class InstanceFetch : uint { Buffer, Attributes };

struct PathOptions {
    CullMode culling = CullMode::Cells;
    uint batchSize = 1023;
    // 0 merges a whole group into one mesh.
    float mergedCellSize = 0;
    InstanceFetch fetch = InstanceFetch::Buffer;
    bool reuseCommands = true;
};

struct Plan {
    TargetPlan target;
    PathOptions options;
    Lighting lighting{};
    std::vector<CameraFrame> frames;
    std::vector<GroupPlan> groups;
    // In draw order.
    std::vector<BucketPlan> buckets;
    std::optional<PostPlan> post;
};

}  // namespace drawbench
