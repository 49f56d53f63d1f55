#include "bench/baselines.h"

#include <array>

#include "content/model.h"
#include "content/shaders/compiler.h"

namespace drawbench {
namespace {

struct TextbookInstance {
    mat4 worldFromModel;
    vec4 color;
};
static_assert(sizeof(TextbookInstance) == 80);

constexpr const char* kDeclarations = R"(#version 450
#include <frame.glsl>
struct Instance { mat4 worldFromModel; vec4 color; };
)";

constexpr const char* kVertexShader = R"(
layout(set = 2, binding = 1) readonly buffer Visible { Instance visible[]; };
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 normal;
layout(location = 1) out mediump vec3 outNormal;
void main() {
    mat4 world = visible[gl_InstanceIndex].worldFromModel;
    gl_Position = frame.camera.views[0].clipFromWorld * (world * vec4(position, 1.0));
    outNormal = mat3(world) * normal.xyz;
})";

constexpr const char* kCullShader = R"(
layout(local_size_x = 64) in;
layout(set = 2, binding = 0) readonly buffer All { Instance instances[]; };
layout(set = 2, binding = 1) writeonly buffer Visible { Instance visible[]; };
layout(set = 2, binding = 2) buffer Draw { uint indexCount; uint instanceCount; };
layout(push_constant) uniform Constants { float radius; uint count; };
void main() {
    if (gl_GlobalInvocationID.x >= count) return;
    Instance instance = instances[gl_GlobalInvocationID.x];
    if (sphereInView(frame.camera.cull, vec4(instance.worldFromModel[3].xyz, radius))) {
        visible[atomicAdd(instanceCount, 1u)] = instance;
    }
})";

Shader compileText(Stage stage, const char* body) {
    return {
        compileShader({stage, "textbook.glsl", false}, [&](const Path&) { return std::string(kDeclarations) + body; })};
}

class EmptyFrame : public Baseline {
public:
    EmptyFrame(Resources& resources, const Plan& plan)
        : plan_(plan), loader_(resources), target_(loader_.target(plan)) {}

    std::span<const Image> picture() const override { return target_->colors(); }

    void record(const Frame& frame) override {
        target_->pass().begin(frame.commands, 0, plan_.lighting.skyColor);
        vkCmdEndRenderPass(frame.commands);
    }

protected:
    const Plan& plan_;
    Loader loader_;
    std::shared_ptr<const SceneTarget> target_;
};

// What every baseline that draws needs: a camera, a mesh and a material.
class Scene : public EmptyFrame {
protected:
    Scene(Resources& resources, const Plan& plan)
        : EmptyFrame(resources, plan),
          device_(loader_.device()),
          bucket_(plan.buckets.at(0)),
          mesh_(loader_.mesh(bucket_)),
          store_(loader_.store(plan.groups.at(0))),
          constants_(
              uploadBuffer(device_, std::array{bucket_.constants}, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, "material")),
          materialLayout_(loader_.layouts().material()),
          material_(device_, materialLayout_.set) {
        material_.write(0, {*constants_, 0, VK_WHOLE_SIZE});
        for (Buffer& camera : cameras_) {
            camera = {device_, sizeof(FrameConstants), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, MemoryUse::Streamed,
                      "camera"};
            frameSets_.emplace_back(device_, loader_.layouts().frame).write(0, {*camera, 0, VK_WHOLE_SIZE});
        }
    }

    const CullView& writeCamera(const Frame& frame) const {
        *cameras_[frame.slot].mapped<FrameConstants>() = {plan_.frames[frame.cameraFrame], plan_.lighting};
        return plan_.frames[frame.cameraFrame].cull;
    }

    void bindMesh(VkCommandBuffer commands) const {
        mesh_->vertices.bind(commands);
        vkCmdBindIndexBuffer(commands, *mesh_->indices, 0, mesh_->indexType);
    }

    Device& device_;
    const BucketPlan& bucket_;
    std::shared_ptr<const GpuMesh> mesh_;
    std::shared_ptr<const InstanceStore> store_;
    Buffer constants_;
    const MaterialLayout& materialLayout_;
    DescriptorSet material_;
    std::array<Buffer, kFramesInFlight> cameras_;
    std::vector<DescriptorSet> frameSets_;
};

class BareLoop final : public Scene {
public:
    BareLoop(Resources& resources, const Plan& plan)
        : Scene(resources, plan),
          pipeline_(
              loader_.graphicsPipeline(target_->pass().shape(), *materialLayout_.pipeline,
                                       {bucket_.vertexShader.get(), bucket_.fragmentShader.get(), bucket_.state})) {
        for (std::size_t index = 0; index < store_->size(); ++index) {
            objects_.push_back({transformAt(store_->instances(), index), bucket_.constants.material});
        }
    }

    void record(const Frame& frame) override {
        VkCommandBuffer commands = frame.commands;
        VkPipelineLayout layout = *materialLayout_.pipeline;
        const std::array sets{*frameSets_[frame.slot], *material_};
        writeCamera(frame);
        target_->pass().begin(commands, 0, plan_.lighting.skyColor);
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, *pipeline_);
        vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, 0, size32(sets), sets.data(), 0,
                                nullptr);
        bindMesh(commands);
        for (const ObjectConstants& object : objects_) {
            vkCmdPushConstants(commands, layout, kGraphicsStages, 0, sizeof object, &object);
            vkCmdDrawIndexed(commands, mesh_->indexCount, 1, 0, 0, 0);
        }
        vkCmdEndRenderPass(commands);
    }

private:
    Owned<VkPipeline> pipeline_;
    std::vector<ObjectConstants> objects_;
};

// Draws from a storage buffer of TextbookInstances.
class Textbook : public Scene {
protected:
    static constexpr VkBufferUsageFlags kStorage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;

    Textbook(Resources& resources, const Plan& plan)
        : Scene(resources, plan),
          radius_(plan.groups[0].rules.modelSphere.w),
          storage_(device_, std::vector(3, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER),
                   VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_COMPUTE_BIT),
          layout_(createPipelineLayout(device_, {*loader_.layouts().frame, *materialLayout_.set, *storage_},
                                       {VK_SHADER_STAGE_COMPUTE_BIT, 0, 8})) {
        const Shader vertex = compileText(Stage::Vertex, kVertexShader);
        pipeline_ = loader_.graphicsPipeline(target_->pass().shape(), *layout_,
                                             {&vertex, bucket_.fragmentShader.get(), {InstanceSource::Baked}});
        instances_.reserve(store_->size());
        for (std::size_t index = 0; index < store_->size(); ++index) {
            instances_.push_back({matrixOf(transformAt(store_->instances(), index)), vec4(1)});
        }
    }

    void bindSets(const Frame& frame, VkPipelineBindPoint point, const DescriptorSet& storage) const {
        const std::array sets{*frameSets_[frame.slot], *material_, *storage};
        vkCmdBindDescriptorSets(frame.commands, point, *layout_, 0, size32(sets), sets.data(), 0, nullptr);
    }

    void beginDrawing(const Frame& frame, const DescriptorSet& storage) const {
        target_->pass().begin(frame.commands, 0, plan_.lighting.skyColor);
        vkCmdBindPipeline(frame.commands, VK_PIPELINE_BIND_POINT_GRAPHICS, *pipeline_);
        bindSets(frame, VK_PIPELINE_BIND_POINT_GRAPHICS, storage);
        bindMesh(frame.commands);
    }

    float radius_;
    SetLayout storage_;
    Owned<VkPipelineLayout> layout_;
    Owned<VkPipeline> pipeline_;
    std::vector<TextbookInstance> instances_;
};

class BareDraws final : public Textbook {
public:
    BareDraws(Resources& resources, const Plan& plan)
        : Textbook(resources, plan), all_(uploadBuffer(device_, instances_, kStorage, "all")), set_(device_, storage_) {
        set_.write(1, {*all_, 0, VK_WHOLE_SIZE});
    }

    void record(const Frame& frame) override {
        writeCamera(frame);
        beginDrawing(frame, set_);
        for (uint index = 0; index < instances_.size(); ++index)
            vkCmdDrawIndexed(frame.commands, mesh_->indexCount, 1, 0, 0, index);
        vkCmdEndRenderPass(frame.commands);
    }

private:
    Buffer all_;
    DescriptorSet set_;
};

class TextbookInstanced final : public Textbook {
public:
    TextbookInstanced(Resources& resources, const Plan& plan) : Textbook(resources, plan) {
        for (Buffer& list : lists_) {
            list = {device_, std::span(instances_).size_bytes(), kStorage, MemoryUse::Streamed, "visible"};
            sets_.emplace_back(device_, storage_).write(1, {*list, 0, VK_WHOLE_SIZE});
        }
    }

    void record(const Frame& frame) override {
        constexpr uint kBatch = 1023;
        const CullView view = writeCamera(frame);
        auto* visible = lists_[frame.slot].mapped<TextbookInstance>();
        uint count = 0;
        for (const TextbookInstance& instance : instances_) {
            if (sphereInView(view, vec4(vec3(instance.worldFromModel[3]), radius_))) visible[count++] = instance;
        }
        beginDrawing(frame, sets_[frame.slot]);
        for (uint first = 0; first < count; first += kBatch) {
            vkCmdDrawIndexed(frame.commands, mesh_->indexCount, std::min(kBatch, count - first), 0, 0, first);
        }
        vkCmdEndRenderPass(frame.commands);
    }

private:
    std::array<Buffer, kFramesInFlight> lists_;
    std::vector<DescriptorSet> sets_;
};

class TextbookIndirect final : public Textbook {
public:
    TextbookIndirect(Resources& resources, const Plan& plan)
        : Textbook(resources, plan),
          all_(uploadBuffer(device_, instances_, kStorage, "all")),
          visible_(device_, all_.size(), kStorage, MemoryUse::Device, "visible"),
          draw_(uploadBuffer(device_, std::array{VkDrawIndexedIndirectCommand{mesh_->indexCount}},
                             kStorage | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT, "draw")),
          set_(device_, storage_),
          cull_(createComputePipeline(device_, *layout_, compileText(Stage::Compute, kCullShader))) {
        uint binding = 0;
        for (const Buffer* buffer : {&all_, &visible_, &draw_}) set_.write(binding++, {**buffer, 0, VK_WHOLE_SIZE});
    }

    void record(const Frame& frame) override {
        constexpr Access kCull{VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                               VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT};
        constexpr Access kDraw{VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT | VK_PIPELINE_STAGE_VERTEX_SHADER_BIT,
                               VK_ACCESS_INDIRECT_COMMAND_READ_BIT | VK_ACCESS_SHADER_READ_BIT};
        VkCommandBuffer commands = frame.commands;
        writeCamera(frame);
        barrier(commands, kDraw, kTransferWrite);
        vkCmdFillBuffer(commands, *draw_, offsetof(VkDrawIndexedIndirectCommand, instanceCount), sizeof(uint), 0);
        barrier(commands, kTransferWrite, kCull);
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, *cull_);
        bindSets(frame, VK_PIPELINE_BIND_POINT_COMPUTE, set_);
        const std::array pushed{std::bit_cast<uint>(radius_), size32(instances_)};
        vkCmdPushConstants(commands, *layout_, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof pushed, pushed.data());
        vkCmdDispatch(commands, (size32(instances_) + 63) / 64, 1, 1);
        frame.mark(Mark::CullEnd);
        barrier(commands, kCull, kDraw);
        beginDrawing(frame, set_);
        vkCmdDrawIndexedIndirect(commands, *draw_, 0, 1, 0);
        vkCmdEndRenderPass(commands);
    }

private:
    Buffer all_;
    Buffer visible_;
    Buffer draw_;
    DescriptorSet set_;
    Owned<VkPipeline> cull_;
};

}  // namespace

std::unique_ptr<Baseline> emptyFrame(Resources& resources, const Plan& plan) {
    return std::make_unique<EmptyFrame>(resources, plan);
}

std::unique_ptr<Baseline> bareLoop(Resources& resources, const Plan& plan) {
    return std::make_unique<BareLoop>(resources, plan);
}

std::unique_ptr<Baseline> bareDraws(Resources& resources, const Plan& plan) {
    return std::make_unique<BareDraws>(resources, plan);
}

std::unique_ptr<Baseline> textbookInstanced(Resources& resources, const Plan& plan) {
    return std::make_unique<TextbookInstanced>(resources, plan);
}

std::unique_ptr<Baseline> textbookIndirect(Resources& resources, const Plan& plan) {
    return std::make_unique<TextbookIndirect>(resources, plan);
}

}  // namespace drawbench
