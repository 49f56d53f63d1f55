// The real adb against real adbd daemons; see android/lab.sh.
#include <sys/stat.h>

#include <csignal>
#include <fstream>
#include <sstream>

#include "base/text.h"
#include "devices/android.h"
#include "tests/support/workspace.h"

namespace drawbench {
namespace {

constexpr const char* kScene = R"({
  "target": {"width": 160, "height": 120},
  "layers": {"bushes": {"mesh": {"generate": "bush"}, "count": 30}},
  "sweep": {"path": ["per-draw", "indirect"]}
})";

std::string textOf(const Path& file) {
    std::ostringstream text;
    text << std::ifstream(file).rdbuf();
    return text.str();
}

struct LabDevice {
    explicit LabDevice(const std::string& port)
        : serial("127.0.0.1:" + port), home(Path(std::getenv("DRAWBENCH_LAB")) / port) {}

    void put(const std::string& file, std::string_view text) const {
        create_directories((home / file).parent_path());
        std::ofstream(home / file) << text;
    }
    std::string get(const std::string& file) const { return textOf(home / file); }
    Path folder() const { return home / "data/local/tmp/drawbench"; }
    void signalDaemon(int signal) const { kill(std::stoi(get("pid")), signal); }

    // Writing a file again gives it a new inode.
    std::map<Path, ino_t> files() const {
        std::map<Path, ino_t> inodes;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder())) {
            struct stat facts{};
            stat(entry.path().c_str(), &facts);
            inodes[entry.path()] = facts.st_ino;
        }
        return inodes;
    }

    std::string serial;
    Path home;
};

// The lab has its own process table.
int workersRunning() {
    return static_cast<int>(
        std::ranges::count_if(std::filesystem::directory_iterator("/proc"), [](const auto& process) {
            return textOf(process.path() / "cmdline").starts_with("/data/local/tmp/drawbench/worker-");
        }));
}

// The first device is a Quest 2. The second has none of Android's commands.
class Adb : public Workspace {
protected:
    void SetUp() override {
        if (std::getenv("DRAWBENCH_LAB") == nullptr) GTEST_SKIP() << "ctest runs this in tests/android/lab.sh";
        quest().put("data/properties/ro.product.device", "hollywood");
        quest().put("data/properties/ro.product.model", "Quest 2");
        quest().put("data/properties/ro.product.cpu.abilist", "arm64-v8a,armeabi-v7a");
        quest().put("data/properties/debug.oculus.gpuLevel", kOddLevel);
        quest().put("data/thermalservice.txt", "Thermal Status: 0\n");
        quest().put("data/battery.txt",
                    "Current Battery Service state:\n  level: 80\n  scale: 100\n  temperature: 314\n");
        quest().put("sys/class/kgsl/kgsl-3d0/gpuclk", "525000000\n");
        quest().put("sys/class/kgsl/kgsl-3d0/temp", "43500\n");
        remove_all(bare().home / "commands");
        for (const char* abi : {"arm64-v8a", "x86_64"}) {
            create_directories(folder / "workers" / abi);
            create_symlink(programFolder() / "drawbench-worker", folder / "workers" / abi / "drawbench-worker");
        }
        write("scene.json", kScene);
    }

    static LabDevice quest() { return LabDevice("7001"); }
    static LabDevice bare() { return LabDevice("7002"); }

    static std::vector<std::string> runOn(const std::string& serial, const std::vector<std::string>& more = {}) {
        std::vector<std::string> arguments{"run", "scene.json", "--json", "--time", "0.01", "--adb", serial};
        arguments.insert(arguments.end(), more.begin(), more.end());
        return arguments;
    }

    Json runsOf(const std::vector<std::string>& arguments, int expectedCode = 0) const {
        const Outcome outcome = drawbench(arguments);
        EXPECT_EQ(outcome.code, expectedCode) << outcome.err;
        return Json::parse(outcome.out).at("runs");
    }

    // Its first scenario has finished, and its second never will.
    Started startLongRun() const {
        write("endless.json",
              R"({"target": {"width": 64}, "measure": {"margin": 0}, "layers": {"a": {"mesh": "cube"}}})");
        Started job = start({"run", "scene.json", "endless.json", "--json", "--time", "3", "--sustain", "2",
                             "--fixed-clocks", "--out", "long", "--adb", quest().serial},
                            "long");
        EXPECT_TRUE(eventually([&] { return exists(folder / "long/report.json") && workersRunning() == 2; }));
        EXPECT_EQ(quest().get("data/properties/debug.oculus.gpuLevel"), "3");
        return job;
    }

    static void expectCleanEnd(const Started& job, const std::string& why) {
        const Outcome outcome = job.outcome();
        EXPECT_EQ(outcome.code, 3);
        EXPECT_THAT(outcome.err, HasSubstr(why));
        const Json runs = Json::parse(outcome.out)["runs"];
        EXPECT_EQ(runs[0]["variants"][1]["status"], "ok");
        EXPECT_EQ(runs[0]["measurement"]["partial"], false);
        EXPECT_EQ(runs[1]["measurement"]["partial"], true);
        EXPECT_TRUE(eventually([] { return workersRunning() == 0; }));
        EXPECT_EQ(quest().get("data/properties/debug.oculus.gpuLevel"), kOddLevel);
        EXPECT_THAT(quest().get("data/commands.log"), testing::EndsWith("automation_disable\n"));
    }

    static constexpr const char* kOddLevel = "it's $(2)";

private:
    ScopedVariable workers_{"DRAWBENCH_WORKERS", (folder / "workers").string()};
};

TEST_F(Adb, VerboseShowsAdbsCommandsAndWhatTheWorkerChangedOnTheDevice) {
    const Outcome outcome = drawbench(runOn(quest().serial, {"--verbose", "--gpu-level", "2"}));
    EXPECT_EQ(outcome.code, 0);
    for (const char* line : {"adb devices -l", "adb -s 127.0.0.1:7001 push ", "127.0.0.1:7001: Quest 2",
                             "ran: setprop debug.oculus.gpuLevel 2", "compiling the pipeline of"})
        EXPECT_THAT(outcome.err, HasSubstr(line));
}

TEST_F(Adb, TwoDevicesGiveThePicturesAndCountsOfALocalRun) {
    const Json local = run(kScene);
    const Json runs = runsOf(runOn("all", {"--out", "remote"}));
    ASSERT_EQ(runs.size(), 2U);
    for (const Json& remote : runs) {
        for (std::size_t index = 0; index < 2; ++index) {
            const Json& ours = local["variants"][index];
            const Json& theirs = remote["variants"][index];
            EXPECT_EQ(readPng("remote/" + theirs["picture"].value("file", "")),
                      readPng("out/" + ours["picture"].value("file", "")));
            for (const char* count : {"draw_calls", "triangles", "fragments"})
                EXPECT_EQ(theirs["metrics"][count], ours["metrics"][count]);
        }
    }
    EXPECT_EQ(runs[0]["device"]["model"], "Quest 2");
    EXPECT_EQ(runs[0]["variants"][0]["metrics"]["gpu_clock_mhz"]["value"], 525);
    EXPECT_EQ(
        runs[0]["measurement"]["conditions"][0],
        Json::parse(
            R"({"gpu_clock_mhz": 525, "temperature_c": 43.5, "thermal_status": 0, "battery_percent": 80, "battery_c": 31.4})"));
    EXPECT_TRUE(runs[1]["measurement"]["conditions"][0]["thermal_status"].is_null());
    const std::string pause =
        "am broadcast -a com.oculus.vrruntimeservice.COMPOSITOR_SKIP_RENDERING --ei milliseconds ";
    EXPECT_THAT(quest().get("data/commands.log"), testing::MatchesRegex("(" + pause + "60000\n)+" + pause + "0\n"));
    EXPECT_TRUE(eventually([] { return workersRunning() == 0; }));
}

TEST_F(Adb, ASecondRunPushesNothingAndCleanRemovesAll) {
    runsOf(runOn(bare().serial));
    const auto first = bare().files();
    EXPECT_GT(first.size(), 10U);
    runsOf(runOn(bare().serial));
    EXPECT_EQ(bare().files(), first);
    EXPECT_EQ(drawbench({"clean", "--adb", bare().serial}).code, 0);
    EXPECT_TRUE(is_empty(bare().folder().parent_path()));
}

TEST_F(Adb, DevicesAreListedAndChosen) {
    EXPECT_THAT(drawbench({"devices"}).out,
                testing::AllOf(HasSubstr("0: "), HasSubstr("adb 127.0.0.1:7001: llvmpipe"),
                               HasSubstr("Quest 2, arm64-v8a, preset quest2"), HasSubstr("gpu_clock_mhz"),
                               HasSubstr("adb 127.0.0.1:7002")));
    EXPECT_EQ(drawbench({"run", "scene.json", "--adb"}).code, 2);
    const ScopedVariable serial("ANDROID_SERIAL", quest().serial);
    EXPECT_EQ(drawbench({"render", "cubes", "--out", "quest.png", "--set", "layers.cubes.count=1", "--adb"}).code, 0);
    EXPECT_EQ(readPng("quest.png").size(), glm::ivec2(2 * 1440, 1584));
    EXPECT_EQ(drawbench({"render", "scene.json", "--out", "own.png", "--adb", "all"}).code, 0);
    EXPECT_EQ(readPng("own-127_0_0_1_7001.png").width, 160);
}

TEST_F(Adb, OneFailingDeviceSparesTheOther) {
    remove_all(folder / "workers/arm64-v8a");
    const Json runs = runsOf(runOn("all"), 3);
    EXPECT_THAT(runs[0]["problems"].dump(), HasSubstr("run: scripts/build-android"));
    EXPECT_EQ(runs[1]["variants"][1]["status"], "ok");
}

TEST_F(Adb, NamesNeverBecomeShellSyntax) {
    const std::string odd = "it's \"$(touch pwned)\" `touch pwned`; 樹葉";
    rename(folder / "workers", folder / odd);
    const ScopedVariable workers("DRAWBENCH_WORKERS", (folder / odd).string());
    write(odd + "/" + odd + ".png", Picture(4, 4, Rgba(0, 255, 0, 255)));
    Json scene = Json::parse(kWall);
    scene["layers"]["wall"]["material"]["texture"] = odd + ".png";
    scene["variants"][odd] = Json::object();
    write(odd + "/" + odd + ".json", scene.dump());
    const Json variant = runsOf({"run", odd + "/" + odd + ".json", "--json", "--time", "0.01", "--out", odd, "--adb",
                                 bare().serial})[0]["variants"][0];
    EXPECT_EQ(variant["name"], odd);
    EXPECT_EQ(readPng(odd + "/" + variant["picture"].value("file", "")).at(9, 9), Rgba(0, 255, 0, 255));
    EXPECT_FALSE(exists(folder / "pwned"));
    EXPECT_EQ(runProgram(findAdb(), adbExecArguments(bare().serial, {"printf", "%s", odd}), {}).text, odd);
}

TEST_F(Adb, ASecondJobWaitsItsTurn) {
    auto first = androidGpus({bare().serial, "device"}, {.fixedClocks = true});
    EXPECT_THAT(first[0].notes, ElementsAre(HasSubstr("refused `cmd power")));
    const Started second = start(runOn(bare().serial), "second");
    EXPECT_TRUE(eventually(
        [&] { return textOf(folder / "seconderr.txt").find("waiting for another job") != std::string::npos; }));
    EXPECT_THAT(drawbench({"devices"}).out, HasSubstr("in use by another job"));
    EXPECT_TRUE(is_empty(bare().folder() / "content"));
    first.clear();
    EXPECT_EQ(second.outcome().code, 0);
}

TEST_F(Adb, FixedPerformanceModeIsTurnedOnAndOff) {
    quest().put("data/properties/ro.product.device", "a phone");
    runsOf(runOn(quest().serial, {"--fixed-clocks"}));
    EXPECT_EQ(
        quest().get("data/commands.log"),
        "cmd power set-fixed-performance-mode-enabled true\ncmd power set-fixed-performance-mode-enabled false\n");
}

TEST_F(Adb, ACutLinkLeavesAReportAndNothingElse) {
    const Started job = startLongRun();
    quest().signalDaemon(SIGKILL);
    expectCleanEnd(job, "the link to the device was lost");
}

TEST_F(Adb, SoDoesOneThatFallsSilent) {
    const Started job = startLongRun();
    quest().signalDaemon(SIGSTOP);
    expectCleanEnd(job, "the link to the device was lost");
}

TEST_F(Adb, SoDoesControlC) {
    const Started job = startLongRun();
    kill(job.processId, SIGINT);
    expectCleanEnd(job, "interrupted");
}

}  // namespace
}  // namespace drawbench
