// --verbose, and the log that a failed run leaves.
#include <csignal>

#include "tests/support/workspace.h"

namespace drawbench {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::Not;

class Log : public Workspace {
protected:
    Log() { write("scene.json", kWall); }

    // The text of all the logs in the report's folder.
    std::string savedLogs() const {
        std::string text;
        for (const auto& entry : std::filesystem::directory_iterator(folder / "out")) {
            if (entry.path().extension() == ".log") text += readFile(entry.path());
        }
        return text;
    }
};

TEST_F(Log, VerboseShowsEachStepAndTheWorkersMessagesOnStandardErrorAlone) {
    const Outcome verbose = drawbench({"run", "scene.json", "--time", "0.01", "--json", "--out", "out", "--verbose"});
    EXPECT_EQ(verbose.code, 0);
    EXPECT_TRUE(Json::accept(verbose.out));
    EXPECT_THAT(verbose.err, AllOf(ContainsRegex(R"(\[ *[0-9.]+ s\] launch 5, of 1 variants: done in [0-9.]+ s)"),
                                   ContainsRegex("drawbench-worker #[0-9]+: compiling the pipeline of wall/")));
    EXPECT_EQ(drawbench({"run", "scene.json", "--time", "0.01", "--out", "out"}).err,
              "Report: out/report.html and report.json\n");
    EXPECT_EQ(savedLogs(), "");
}

TEST_F(Log, EveryCommandTakesVerbose) {
    for (const char* command : {"run", "reproduce", "tune", "capacity", "compare", "report", "render", "export",
                                "check", "devices", "clean", "init", "keys"})
        EXPECT_THAT(drawbench({command, "--help"}).out, HasSubstr("--verbose")) << command;
    EXPECT_THAT(drawbench({"--verbose", "check", "scene.json"}).err, HasSubstr("planning its variants: done in"));
}

TEST_F(Log, AFailedRunLeavesItsWholeLogBesideTheReport) {
    const Phone phone("lost");
    const Outcome outcome =
        drawbench({"run", "scene.json", "--time", "0.01", "--out", "out", "--set", "layers.wall.count=9"});
    EXPECT_EQ(outcome.code, 3);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("Log: out/drawbench-"), Not(HasSubstr("done in"))));
    EXPECT_TRUE(exists(folder / "out/report.json"));
    EXPECT_THAT(savedLogs(), AllOf(HasSubstr("run scene.json --time 0.01"), HasSubstr("starting Vulkan"),
                                   ContainsRegex("drawbench-worker #[0-9]+: [^\n]*the device was lost")));
}

TEST_F(Log, ADeviceThatNeverOpensLeavesALogWithItsDriversOwnWords) {
    const ScopedVariable noDriver("VK_ICD_FILENAMES", (folder / "none.json").string());
    const ScopedVariable loaderMessages("VK_LOADER_DEBUG", "error");
    EXPECT_EQ(drawbench({"run", "scene.json", "--out", "out"}).code, 3);
    EXPECT_THAT(savedLogs(),
                AllOf(ContainsRegex("drawbench-worker #1: ERROR"), HasSubstr("no Vulkan driver was found")));
}

TEST_F(Log, CtrlCWhileADeviceHangsLeavesALogAndTheEarlierReport) {
    write("out/report.json", "earlier");
    write(
        "adb",
        "#!/bin/sh\n[ $1 = devices ] && printf 'one device\\ntwo device\\n' && exit\ntouch stalled\nexec sleep 600\n");
    permissions(folder / "adb", std::filesystem::perms::owner_all);
    const ScopedVariable adb("ADB", (folder / "adb").string());
    const Started job = start({"run", "scene.json", "--adb", "all", "--out", "out"});
    EXPECT_TRUE(eventually([&] { return exists(folder / "stalled"); }));
    kill(job.processId, SIGINT);
    EXPECT_EQ(job.outcome().code, 3);
    EXPECT_THAT(savedLogs(), AllOf(HasSubstr("two device"), HasSubstr("getprop"), HasSubstr("exit code 3")));
    EXPECT_EQ(readFile(folder / "out/report.json"), "earlier");
}

TEST_F(Log, BadInputLeavesNothing) {
    EXPECT_EQ(drawbench({"run", "scene.json", "--out", "out", "--set", "pth=merged"}).code, 2);
    EXPECT_FALSE(exists(folder / "out"));
}

}  // namespace
}  // namespace drawbench
