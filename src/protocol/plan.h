// Everything that a worker needs to draw one variant. It names no technique: the host has already turned sides,
// pre-passes, LODs and debug views into groups and buckets.
#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include "protocol/assets.h"
#include "protocol/failure.h"
#include "protocol/path_table.h"
#include "scene/instance_store.h"
#include "shaders/culling.h"

namespace drawbench {

// A tiler works on three frames at once: the CPU records one, while it bins a second and shades a third.
inline constexpr uint kFramesInFlight = 3;

// The render passes, in the order in which a frame runs them.
enum class PassKind : uint { Occluders, Shadow, Scene };

// A selection is one culling result: the instances that the camera sees, those that can cast into the shadow map, or
// those near enough to be drawn as occluders. Each bucket draws one selection.
enum class Selection : uint { Camera, Sun, Occluders };
inline constexpr std::array kSelections{Selection::Camera, Selection::Sun, Selection::Occluders};

enum class Stereo : uint { Off, Multiview, TwoPass };
// The Count formats have one channel, which counts fragments. Count16 is 16-bit floats, exact up to 2,048. Count32 is
// 32-bit floats, and needs Capabilities::blendsFloats.
enum class ColorFormat : uint { Srgb8, Count16, Count32 };

struct TargetPlan {
    // The size of one eye's picture, in pixels.
    uint width = 0;
    uint height = 0;
    uint samples = 1;
    Stereo stereo = Stereo::Off;
    ColorFormat format = ColorFormat::Srgb8;
    bool stencil = false;
    // 0 is off. From 1 to 3, a growing part of the periphery is shaded coarsely.
    uint foveation = 0;

    uint views() const { return stereo == Stereo::Off ? 1 : 2; }
    auto operator<=>(const TargetPlan&) const = default;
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
// Mark sets the stencil mask where it draws, Skip draws only outside the mask, and Once does both.
enum class StencilUse : uint { Off, Mark, Skip, Once };

struct PipelineState {
    InstanceSource source = InstanceSource::Pushed;
    FaceCulling culling = FaceCulling::Back;
    Blend blend = Blend::Off;
    DepthTest depthTest = DepthTest::Nearer;
    StencilUse stencil = StencilUse::Off;
    bool depthWrite = true;
    bool alphaToCoverage = false;
    // Positions are in a vertex stream of their own.
    bool splitsPositions = true;
    // Each index of the mesh is a point, and there are no triangles.
    bool drawsPoints = false;
    // A positive bias moves fragments towards the camera.
    float depthBiasUnits = 0;
    float depthBiasSlope = 0;

    auto operator<=>(const PipelineState&) const = default;
};

enum class Filter : uint { Nearest, Bilinear, Trilinear };
enum class Wrap : uint { Repeat, Clamp, Mirror };

// No texture has this many mip levels.
inline constexpr float kAllMips = 16;

struct SamplerState {
    Filter filter = Filter::Trilinear;
    Wrap wrapU = Wrap::Repeat;
    Wrap wrapV = Wrap::Repeat;
    float anisotropy = 1;
    float mipBias = 0;
    float maxMip = kAllMips;

    bool operator==(const SamplerState&) const = default;
};

struct TextureBinding {
    uint binding = 0;
    // Null for the shadow map.
    TextureRef texture;
    SamplerState sampler;

    bool operator==(const TextureBinding&) const = default;
};

// The indirect path's compute shaders for one group. Groups with the same shaders are culled together. If `instances`
// is null, nothing is culled and draws read the stored instances directly.
struct CullShaders {
    ShaderRef cells;
    ShaderRef firstPass;
    ShaderRef instances;
    ShaderRef sort;

    bool operator==(const CullShaders&) const = default;
};

// A group is a set of instances of one model that one path culls and chooses LODs for. Its buckets draw them.
struct GroupPlan {
    PathKind path = PathKind::Indirect;
    Placement placement;
    SelectionRules rules{};
    MotionRules motion{};
    InstanceFormat format = InstanceFormat::Packed;
    // Instances within this distance of the camera are drawn as occluders.
    float occluderDistance = 0;
    bool testsOcclusion = false;
    // If non-zero, the group's cells are streamed through a GPU pool of this size, instead of all being resident.
    std::uint64_t streamBytes = 0;
    CullShaders shaders;

    const PathTraits& traits() const { return traitsOf(path); }
    bool cullsOnGpu() const { return traits().cullsOnGpu; }
    bool moves() const { return motion.height > 0; }
    // The format of the instances in the group's visible lists, which can differ from the stored `format`.
    InstanceFormat listFormat() const {
        return !cullsOnGpu() || moves() || format == InstanceFormat::Matrix ? InstanceFormat::Matrix
                                                                            : InstanceFormat::Packed;
    }
    SelectionRules rulesFor(Selection selection) const {
        SelectionRules nearby = rules;
        nearby.maxDistanceSquared = std::min(rules.maxDistanceSquared, occluderDistance * occluderDistance);
        return selection == Selection::Occluders ? nearby : rules;
    }
};

inline const CullView& viewFor(Selection selection, const CameraFrame& frame) {
    return selection == Selection::Sun ? frame.sunCull : frame.cull;
}

// A bucket is one mesh with one pipeline and material, drawn for the instances of one LOD of one group.
struct BucketPlan {
    std::string name;
    uint group = 0;
    uint lod = 0;
    PassKind pass = PassKind::Scene;
    Selection selection = Selection::Camera;
    // The material is not opaque. Unless they are blended, its instances are best drawn near to far.
    bool isCard = false;
    // Its list is sorted only to give it the same order in every frame.
    bool needsFixedOrder = false;
    // Neighbouring buckets with the same non-zero number are drawn back to front together, by paths that can sort.
    uint sortedRun = 0;
    MeshRef mesh;
    ShaderRef vertexShader;
    // Null draws depth and stencil only.
    ShaderRef fragmentShader;
    PipelineState state;
    std::vector<TextureBinding> textures;
    BucketConstants constants{};
    // The bytes that the vertex shader outputs for each vertex, position included.
    uint varyingBytes = 0;
    // The tally that its fragment shader adds to, if that is instrumented.
    std::optional<uint> tally;
};

// A full-screen triangle that reads the scene's picture and writes the final one.
struct PostPlan {
    ShaderRef vertexShader;
    ShaderRef fragmentShader;
    std::optional<uint> tally;
};

enum class InstanceFetch : uint { Buffer, Attributes };

struct PathOptions {
    CullMode culling = CullMode::Cells;
    uint batchSize = 1023;
    // The side of the squares that the merged path cuts a group into, in metres. 0 keeps the group in one piece.
    float mergedCellSize = 0;
    InstanceFetch fetch = InstanceFetch::Attributes;
    bool reuseCommands = false;
    bool splitsPositions = true;
    // A group with a sorting shader sorts its clipped lists too, and not only its blended ones.
    bool sortsClipped = false;
    bool multiDraw = false;
    uint workgroupSize = 64;
    // A frame with the same culling frustum as the previous one reuses its visible lists.
    bool keepsLists = false;
};

// Whether the indirect path sorts this bucket's list, in a group that has a sorting shader.
inline bool isSorted(const BucketPlan& bucket, const PathOptions& options) {
    return bucket.pass == PassKind::Scene &&
           (bucket.sortedRun != 0 || bucket.needsFixedOrder || (bucket.isCard && options.sortsClipped));
}

// The shaders that build the depth pyramid for occlusion culling: its first four levels, and the rest.
struct PyramidPlan {
    ShaderRef fromDepth;
    ShaderRef fromLevels;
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
    // 0 for no shadow map.
    uint shadowSize = 0;
    std::optional<PyramidPlan> pyramid;
    // The shader that empties the visible lists. Null unless some group is culled on the GPU.
    ShaderRef resetLists;
    // A tally is a count of the work that instrumented shaders execute; see protocol/tally.h. A timed plan has none.
    uint tallyCount = 0;
    // The tally that all the compute shaders add to, if they are instrumented.
    std::optional<uint> computeTally;

    // The shadow map is drawn once for both eyes.
    uint viewsOf(const BucketPlan& bucket) const { return bucket.pass == PassKind::Shadow ? 1 : target.views(); }

    // How many instances of a bucket a frame drew, given its indices over all eyes.
    std::uint64_t copiesIn(const BucketPlan& bucket, std::uint64_t indices) const {
        return indices / std::max<std::size_t>(1, bucket.mesh->indices.size() * viewsOf(bucket));
    }

    // Whether a frame's work depends on the frame before it.
    bool hasHistory() const {
        return options.keepsLists ||
               std::ranges::any_of(groups, [](const GroupPlan& group) { return group.streamBytes > 0; });
    }
};

}  // namespace drawbench
