// The real frame loop and renderer, on a simulated tiler with a clock of its own.
#include "tests/support/workspace.h"
#include "worker/renderer.h"

namespace drawbench {
namespace {

// Takes the place of the queue. A frame is binned and then shaded, and each stage works on one frame at a time. Binning
// waits for the frame before only if a barrier or a transfer ties it to fragment work.
struct Tiler {
    struct Recorded {
        bool serialised = false;
        VkQueryPool pool = VK_NULL_HANDLE;
    };

    double cpuMs = 10;
    double binningMs = 10;
    double shadingMs = 10;

    double nowMs = 0;
    double binnedAtMs = 0;
    double shadedAtMs = 0;
    std::map<VkCommandBuffer, Recorded> recorded;
    std::map<VkFence, double> signalsAtMs;
    // Of a frame's start and end.
    std::map<VkQueryPool, std::pair<double, double>> marksMs;
    std::map<std::string, int> calls;
};

Tiler tiler;
PFN_vkBeginCommandBuffer realBegin = nullptr;

void installQueue() {
    vkBeginCommandBuffer = [](VkCommandBuffer commands, const VkCommandBufferBeginInfo* info) {
        tiler.recorded[commands] = {};
        tiler.nowMs += tiler.cpuMs;
        ++tiler.calls["record"];
        return realBegin(commands, info);
    };
    vkCmdPipelineBarrier = [](VkCommandBuffer commands, VkPipelineStageFlags before, VkPipelineStageFlags,
                              VkDependencyFlags, uint, const VkMemoryBarrier*, uint, const VkBufferMemoryBarrier*, uint,
                              const VkImageMemoryBarrier*) {
        if (before != VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT) tiler.recorded[commands].serialised = true;
    };
    vkCmdCopyBuffer = [](VkCommandBuffer commands, VkBuffer, VkBuffer, uint, const VkBufferCopy*) {
        tiler.recorded[commands].serialised = true;
    };
    vkCmdWriteTimestamp = [](VkCommandBuffer commands, VkPipelineStageFlagBits, VkQueryPool pool, uint) {
        tiler.recorded[commands].pool = pool;
    };
    vkQueueSubmit = [](VkQueue, uint, const VkSubmitInfo* info, VkFence fence) {
        const Tiler::Recorded& frame = tiler.recorded[info->pCommandBuffers[0]];
        const double markMs = std::max(tiler.nowMs, tiler.shadedAtMs);
        tiler.binnedAtMs = (frame.serialised ? markMs : std::max(tiler.nowMs, tiler.binnedAtMs)) + tiler.binningMs;
        tiler.signalsAtMs[fence] = tiler.shadedAtMs = std::max(tiler.binnedAtMs, tiler.shadedAtMs) + tiler.shadingMs;
        tiler.marksMs[frame.pool] = {markMs, tiler.shadedAtMs};
        return VK_SUCCESS;
    };
    vkWaitForFences = [](VkDevice, uint, const VkFence* fence, VkBool32, std::uint64_t) {
        tiler.nowMs = std::max(tiler.nowMs, tiler.signalsAtMs.at(*fence));
        return VK_SUCCESS;
    };
    vkGetQueryPoolResults = [](VkDevice, VkQueryPool pool, uint mark, uint, std::size_t, void* ticks, VkDeviceSize,
                               VkQueryResultFlags) {
        const auto [startMs, endMs] = tiler.marksMs.at(pool);
        *static_cast<std::uint64_t*>(ticks) =
            std::llround((mark == static_cast<uint>(Mark::FrameEnd) ? endMs : startMs) * 1e6);
        return VK_SUCCESS;
    };
}

void countBinds() {
    vkCmdBindDescriptorSets = [](VkCommandBuffer, VkPipelineBindPoint, VkPipelineLayout, uint, uint,
                                 const VkDescriptorSet*, uint, const uint*) { ++tiler.calls["set"]; };
    vkCmdBindVertexBuffers = [](VkCommandBuffer, uint, uint, const VkBuffer*, const VkDeviceSize*) {
        ++tiler.calls["vertices"];
    };
    vkCmdBindIndexBuffer = [](VkCommandBuffer, VkBuffer, VkDeviceSize, VkIndexType) { ++tiler.calls["indices"]; };
}

constexpr const char* kFewCubes =
    R"({"target": {"width": 64, "height": 64}, "layers": {"cubes": {"mesh": "cube", "count": 100}}})";

class FrameLoops : public Workspace {
protected:
    static Adapter nanosecondAdapter(const Instance& instance) {
        Adapter adapter = instance.adapters().at(testGpu().info.index);
        adapter.info.capabilities.timestampPeriodNs = 1;
        return adapter;
    }

    Plan planOf(const std::vector<std::string>& settings) const {
        return PreparedScenario(parse(kFewCubes, settings), device.adapter().info).planned(0)->plan;
    }

    // Loads on the real device, and leaves the simulated one in its place.
    std::unique_ptr<Renderer> load(const std::vector<std::string>& settings, const Tiler& stages = {}) {
        volkLoadDevice(*device);
        auto renderer = std::make_unique<Renderer>(resources, planOf(settings));
        realBegin = vkBeginCommandBuffer;
        tiler = stages;
        installQueue();
        return renderer;
    }

    Instance instance{false};
    Device device{instance, nanosecondAdapter(instance)};
    Resources resources{device};
    FrameLoop loop{
        device,
        {[] { return tiler.nowMs; }, [] { return tiler.nowMs; }, [](double ms) { tiler.nowMs += std::max(ms, 0.0); }}};
    const std::vector<uint> frames = std::vector(4, 0U);
};

TEST_F(FrameLoops, ThreeStagesOfTenMillisecondsReadAsTenOnEveryPath) {
    for (const std::string path : {"per-draw", "instanced", "merged", "indirect"}) {
        const auto renderer = load({"path=" + path});
        const BlockSamples flowing = loop.run(*renderer, Phase::Throughput, frames);
        EXPECT_THAT(flowing.frameMs, ElementsAre(10, 10, 10, 10)) << path;
        EXPECT_THAT(flowing.cpuMs, ElementsAre(10, 10, 10, 10)) << path;
        EXPECT_THAT(loop.run(*renderer, Phase::Gpu, frames).gpuMs, ElementsAre(20, 20, 20, 20)) << path;
    }
}

TEST_F(FrameLoops, TheSlowestStageSetsTheIntervalFromTheFirstFrameOn) {
    for (const Tiler& stages : {Tiler{12, 3, 3}, Tiler{11.5, 12, 1}, Tiler{11.5, 1, 12}, Tiler{1, 11, 12}})
        EXPECT_THAT(loop.run(*load({}, stages), Phase::Throughput, frames).frameMs, ElementsAre(12, 12, 12, 12));
}

TEST_F(FrameLoops, PacedFramesOverlapAndMissOnlyWhatTheSlowestStageMakesThem) {
    const auto shownAndMissed = [&](const Tiler& stages) {
        std::vector<std::pair<std::size_t, uint>> seconds;
        loop.pace(*load({}, stages), 1, {0, 3, 12.5}, [&](const std::vector<PacedFrame>& second) {
            uint& missed = seconds.emplace_back(second.size(), 0).second;
            for (const PacedFrame& frame : second) missed += frame.missed;
        });
        return seconds;
    };
    EXPECT_THAT(shownAndMissed({}), testing::AllOf(testing::SizeIs(3), testing::Each(testing::Pair(80, 0))));
    EXPECT_THAT(shownAndMissed({1, 1, 25}).at(1), testing::Pair(40, 40));
}

TEST_F(FrameLoops, EveryPathRecordsEveryFrameUnlessItMayReuseCommandsThatHaveNotChanged) {
    const std::vector<uint> turning{0, 5, 10, 15, 20, 25, 30};
    const auto framesRecorded = [&](const std::vector<std::string>& settings, const std::vector<uint>& cameraFrames) {
        loop.run(*load(settings), Phase::Throughput, cameraFrames);
        return tiler.calls["record"];
    };
    for (const std::string name : {"per-draw", "instanced", "merged", "indirect"}) {
        const std::string path = "path=" + name;
        EXPECT_EQ(framesRecorded({path}, frames), 7) << name;
        EXPECT_EQ(framesRecorded({path, "reuse_commands=true"}, frames), 3) << name;
        const int underAMovingCamera =
            framesRecorded({path, "reuse_commands=true",
                            R"(camera={"keyframes": [{"frame": 0, "position": [0, 2, 12], "look_at": [0, 0, 0]},
            {"frame": 30, "position": [0, 2, -6], "look_at": [0, 0, -18]}]})"},
                           turning);
        // A whole merged mesh, and an indirect draw, are the same commands from anywhere.
        EXPECT_EQ(underAMovingCamera, name == "merged" || name == "indirect" ? 3 : 10) << name;
    }
    EXPECT_EQ(framesRecorded({"indirect.reuse_commands=true"}, frames), 3);
    EXPECT_EQ(framesRecorded({"indirect.reuse_commands=true", "path=merged"}, frames), 7);
}

TEST_F(FrameLoops, NoPathBindsWhatIsBoundAlready) {
    for (const std::string path : {"per-draw", "instanced", "merged", "indirect"}) {
        const auto renderer =
            load({"path=" + path, "culling.mode=none", "instanced.batch_size=10", "merged.cell_size=4"});
        countBinds();
        loop.run(*renderer, Phase::Prime, std::array{0U});
        // The frame's set and the material's; the mesh, and on two paths the instances.
        EXPECT_EQ(tiler.calls["set"], 2) << path;
        EXPECT_EQ(tiler.calls["vertices"], path == "instanced" || path == "indirect" ? 2 : 1) << path;
        EXPECT_EQ(tiler.calls["indices"], 1) << path;
    }
}

TEST_F(FrameLoops, ReusedCommandsDrawWhatRecordedOnesDo) {
    const std::vector<uint> stops{0, 0, 0, 0, 0, 0, 30, 30, 30, 30, 60};
    for (const std::string path : {"per-draw", "instanced", "merged", "indirect"}) {
        std::vector<std::vector<std::uint8_t>> pictures;
        for (const std::string reuse : {"false", "true"}) {
            const Plan plan = planOf({"path=" + path, "reuse_commands=" + reuse, "merged.cell_size=4",
                                      R"(camera={"position": [0, 2, 3], "look_at": [0, 0, 0], "orbit": 360})"});
            Renderer renderer(resources, plan);
            FrameLoop(device).run(renderer, Phase::Prime, stops);
            pictures.push_back(readPicture(device, Loader(resources).target(plan)->colors(), Readback::Pixels).pixels);
        }
        EXPECT_TRUE(pictures[0] == pictures[1]) << path;
    }
}

}  // namespace
}  // namespace drawbench
