#include "devices/android.h"
#include "base/error.h"
#include "devices/local.h"
#include "inspect/captures.h"
#include "protocol/asset_cache.h"
#include "tests/support/workspace.h"

namespace drawbench {
namespace {

TEST(AdbListing, EveryStateIsReadAndHasItsRemedy) {
    const auto devices = parseAdbDevices(
        "* daemon started successfully\r\nList of devices attached\r\n"
        "1WMHH000X00000         device usb:1-2 product:hollywood model:Quest_2 device:hollywood transport_id:3\r\n"
        "R5CT000AAAA            unauthorized usb:1-3 transport_id:4\n192.0.2.7:5555\toffline\n"
        "0A000FDD4000AA         no permissions (missing udev rules? user is in the plugdev group); see [x] usb:1-4\n"
        "(no serial number)     device transport_id:7\n\n");
    std::vector<std::string> obstacles;
    std::ranges::transform(devices, std::back_inserter(obstacles), obstacleOf);
    EXPECT_THAT(obstacles, ElementsAre("", HasSubstr("accept the USB debugging prompt"), HasSubstr("adb reconnect"),
                                       HasSubstr("udev rule"), HasSubstr("no serial number")));
    EXPECT_EQ(devices[0].model, "Quest_2");
    EXPECT_EQ(devices[2].serial, "192.0.2.7:5555");
    EXPECT_THROW(selectAdbDevices(devices, "nobody"), DeviceError);
}

using Android = Workspace;

TEST_F(Android, AQuestGetsItsPresetUnlessTheScenarioSetsATarget) {
    const std::string preset = parseProperties("[ro.product.device]: [eureka]\r\n").preset;
    const auto widthWith = [&](const char* setting) {
        return loadExperiment("cubes", {setting}, preset).variants[0].scenario.target.size.x;
    };
    EXPECT_EQ(widthWith("target.msaa=4"), 1680);
    EXPECT_EQ(widthWith("target.preset=none"), 1280);
    EXPECT_EQ(widthWith("target.height=100"), 1280);
}

TEST_F(Android, WithoutAdbTheMessageSaysWhatToInstall) {
    const Outcome outcome = drawbench({"run", "cubes", "--adb"});
    EXPECT_EQ(outcome.code, 3);
    EXPECT_THAT(outcome.err, HasSubstr("apt install adb"));
}

TEST_F(Android, TheCacheDropsWhatIsOldOrDamaged) {
    const AssetCache cache(folder / "cache", 10);
    for (const char* bytes : {"first", "second"}) cache.store(hashOf(bytes), bytes);
    const Path first = folder / "cache" / std::to_string(hashOf("first"));
    last_write_time(first, last_write_time(first) - std::chrono::hours(1));
    EXPECT_THAT(cache.pruneAndList(), ElementsAre(hashOf("second")));
    cache.store(1, "not what hashes to 1");
    EXPECT_THROW(cache.load(1), std::runtime_error);
    EXPECT_FALSE(exists(folder / "cache/1"));
}

using OtherWorker = Workspace;

TEST_F(OtherWorker, DrawsWhatTheNativeOneDoes) {
    const char* other = std::getenv("DRAWBENCH_OTHER_WORKER");
    if (other == nullptr) GTEST_SKIP() << "scripts/test-arm64 runs this";
    const Experiment experiment =
        parse(R"({"target": {"width": 320, "height": 180}, "camera": {"position": [0, 4, 25]}, "layers": {
    "bushes": {"mesh": {"generate": "bush"}, "count": 600, "placement": {"pattern": "scatter", "scale": [0.5, 2]}}}})",
              {kAllPaths});
    const PreparedScenario scenario(experiment, testGpu().info);
    Worker native(testGpu());
    Worker foreign(localGpus(other, false).at(0));
    for (std::size_t path = 0; path < 4; ++path) {
        std::vector<Inspection> both;
        for (Worker* worker : {&native, &foreign}) {
            worker->load(0, scenario.planned(path)->plan);
            const Captured captured = worker->capture({});
            both.push_back({.frames = {0},
                            .pictures = {std::make_shared<const Picture>(pictureOf(captured))},
                            .empty = captured.counts.triangles == 0,
                            .triangles = {{{.value = static_cast<double>(captured.counts.triangles)}}}});
        }
        expectSamePictures(both);
        EXPECT_EQ(both[0].triangles, both[1].triangles);
    }
}

}  // namespace
}  // namespace drawbench
