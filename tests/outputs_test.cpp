// No command destroys a user's file, or loses its own results in silence.
#include <csignal>

#include "base/error.h"
#include "base/output_files.h"
#include "devices/process.h"
#include "devices/process_link.h"
#include "report/formats.h"
#include "tests/support/gltf_builder.h"
#include "tests/support/workspace.h"
#include "workflows/run/run.h"

namespace drawbench {
namespace {

class Outputs : public Workspace {
protected:
    Outputs() { write("scene.json", kWall); }

    // The command must be refused, and leave the file as it was.
    void expectKept(const std::string& file, const std::vector<std::string>& command, const char* cause) const {
        const std::string before = readFile(folder / file);
        const Outcome outcome = drawbench(command);
        EXPECT_EQ(outcome.code, 2) << file;
        EXPECT_THAT(outcome.err, HasSubstr(cause));
        EXPECT_TRUE(readFile(folder / file) == before) << file;
    }

    void expectRepeats(const std::vector<std::string>& command) const {
        for (int time = 0; time < 2; ++time) {
            const Outcome outcome = drawbench(command);
            EXPECT_EQ(outcome.code, 0) << outcome.err;
        }
    }
};

constexpr const char* kIsInput = "an input of this command";
constexpr const char* kIsForeign = "not a file as drawbench wrote it";

TEST_F(Outputs, AnInputIsNeverReplacedEvenIfDrawbenchWroteIt) {
    expectRepeats({"export", "scene.json", "--out", "."});
    expectKept("wall-lod0.glb", {"export", "scene.json", "--set", "layers.wall.mesh=wall-lod0.glb", "--out", "."},
               kIsInput);
    expectRepeats({"render", "scene.json", "--out", "look.png"});
    std::filesystem::create_symlink("look.png", folder / "link.png");
    for (const char* name : {"look.png", "link.png"}) {
        expectKept("look.png", {"render", "scene.json", "--set", wall("texture=look.png"), "--out", name}, kIsInput);
    }
    const std::string others =
        R"(variants={"a": {}, "b": {"layers.wall.mesh": "wall-lod0.glb", "layers.wall.material.texture": "look.png"}})";
    expectKept("look.png", {"render", "scene.json", "--set", others, "--out", "look.png"}, kIsInput);
    expectKept("wall-lod0.glb", {"export", "scene.json", "--set", others, "--out", "."}, kIsInput);
    write("own/report.json", kWall);
    expectKept("own/report.json", {"run", "own/report.json", "--out", "own"}, kIsInput);
    expectRepeats({"run", "scene.json", "--time", "0.01", "--out", "out"});
    expectKept("out/report.json", {"compare", "out", "out", "--out", "out/report.json"}, kIsInput);
    expectKept("out/report.json", {"report", "out", "--format", "json", "--out", "out/./report.json"}, kIsInput);
}

TEST_F(Outputs, AFileThatDrawbenchDidNotWriteIsNeverReplaced) {
    write("photo.png", Picture(1, 1));
    expectKept("photo.png", {"render", "scene.json", "--out", "photo.png"}, kIsForeign);
    expectKept("photo.png", {"render", "scene.json", "--out", "new.png", "--capture", "photo.png"}, kIsForeign);
    write("meshes/wall-lod0.glb", GltfBuilder().glb());
    expectKept("meshes/wall-lod0.glb",
               {"export", "scene.json", "--set", R"(layers.a={"mesh": "cube"})", "--out", "meshes"}, kIsForeign);
    EXPECT_FALSE(exists(folder / "meshes/a-lod0.glb"));
    write("site/report.html", "<!doctype html><title>Sales</title>");
    expectKept("site/report.html", {"run", "scene.json", "--out", "site"}, kIsForeign);
    write("lint/report.json", R"({"version": "2.1.0", "runs": []})");
    expectKept("lint/report.json", {"capacity", "scene.json", "--out", "lint"}, kIsForeign);
    write("tuning/tuned.json", kWall);
    expectKept("tuning/tuned.json", {"tune", "scene.json", "--out", "tuning"}, kIsForeign);
    write("notes.md", "### Notes on trees\n\n**Mine**\n");
    run(kWall);
    expectKept("notes.md", {"report", "out", "--format", "markdown", "--out", "notes.md"}, kIsForeign);
    write("notes.md", drawbench({"report", "out", "--format", "markdown"}).out + "Ask the artists about this.\n");
    expectKept("notes.md", {"report", "out", "--format", "markdown", "--out", "notes.md"}, kIsForeign);
    expectKept("scene.json", {"compare", "out", "out", "--out", "scene.json"}, kIsForeign);
}

TEST_F(Outputs, ItsOwnFilesAreReplacedWhereverTheyWereCopied) {
    write("empty", "");
    for (const auto& [format, function] : formats()) {
        for (const char* report : {SOURCE_FOLDER "/tests/data/report-format-1.json", SOURCE_FOLDER "/results/gpu.json"})
            expectRepeats({"report", report, "--format", format, "--out", "empty"});
    }
    write("old/report.json", readFile(SOURCE_FOLDER "/tests/data/report-format-1.json"));
    expectRepeats({"run", "scene.json", "--time", "0.01", "--out", "old"});
}

TEST_F(Outputs, SomethingElseUnderAPicturesNameIsLeftAloneAndLosesNoRun) {
    const std::string picture = "out/" + run(kWall)["variants"][0]["picture"].value("file", "");
    write(picture, "a pointer to a large file");
    run(kWall);
    EXPECT_EQ(readFile(folder / picture), "a pointer to a large file");
}

TEST_F(Outputs, ASealedFileBecomesTheUsersOnceItIsEdited) {
    const std::string text = sealed(fmt::format(R"({{"description": "{}", "count": 5}})", kBlankSeal));
    write("untouched.json", text);
    EXPECT_NO_THROW(requireReplaceable(folder / "untouched.json"));
    write("edited.json", text + " ");
    EXPECT_THROW(requireReplaceable(folder / "edited.json"), InputError);
}

TEST_F(Outputs, ControlCBeforeAnythingIsMeasuredKeepsTheEarlierReport) {
    run(kWall);
    const std::string before = readFile(folder / "out/report.json") + readFile(folder / "out/report.html");
    const Started job = start({"run", "forest", "--out", "out", "--verbose"}, "job");
    ASSERT_TRUE(eventually([&] {
        return exists(folder / "joberr.txt") &&
               readFile(folder / "joberr.txt").find("drawing the pictures") != std::string::npos;
    }));
    kill(job.processId, SIGINT);
    const Outcome outcome = job.outcome();
    EXPECT_EQ(outcome.code, 3);
    EXPECT_THAT(outcome.err, HasSubstr("the earlier report in out is kept"));
    EXPECT_TRUE(readFile(folder / "out/report.json") + readFile(folder / "out/report.html") == before);
}

TEST_F(Outputs, AFailedWriteToStandardOutputIsAnErrorAndTheReportIsStillSaved) {
    for (const std::string command : {"run scene.json --time 0.01 --out out", "check scene.json", "keys", "--version",
                                      "devices", "report out --format csv", "compare out out"}) {
        const std::string script = "cd \"$1\" && exec \"$0\" " + command + " >/dev/full";
        EXPECT_EQ(runProgram("/bin/sh", {"-c", script, (programFolder() / "drawbench").string(), folder.string()}, {})
                      .exitCode,
                  3)
            << command;
    }
    EXPECT_TRUE(exists(folder / "out/report.html"));
}

TEST_F(Outputs, AWorkerThatIsKilledOnceFailsNothing) {
    // Worker 0 lists the GPUs, worker 1 draws the pictures, and worker 2 is the first launch.
    const auto statusWith = [&](const std::set<int>& killed) {
        int started = 0;
        const auto connect = [&] {
            return killed.contains(started++) ? spawnWorker("/bin/sh", {"-c", "kill -9 $$"})
                                              : spawnWorker(programFolder() / "drawbench-worker", {"--serve"});
        };
        Gpu gpu = gpusBehind(connect, false).at(0);
        gpu.connect = connect;
        PictureFiles files;
        return runScenario(gpu, PreparedScenario(parse(kWall), gpu.info), {.seconds = 0.01}, files)
            .variants.at(0)
            .status;
    };
    for (const int worker : {0, 1, 2}) EXPECT_EQ(statusWith({worker}), Status::Ok) << worker;
    EXPECT_EQ(statusWith({1, 2}), Status::Failed);
}

}  // namespace

}  // namespace drawbench
