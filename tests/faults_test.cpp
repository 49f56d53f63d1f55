#include <fmt/core.h>

#include <csignal>

#include "devices/process.h"
#include "tests/support/gltf_builder.h"
#include "tests/support/workspace.h"

namespace drawbench {
namespace {

using Faults = Workspace;

constexpr const char* kCubes =
    R"({"target": {"width": 64, "height": 64}, "layers": {"cubes": {"mesh": "cube", "count": 9}}})";

TEST_F(Faults, ALostDeviceOrExhaustedMemoryFailsOneVariant) {
    for (const auto& [quirk, reason] : {std::pair{"lost", "the device was lost"}, {"no-memory", "out of GPU memory"}}) {
        const Phone phone(quirk);
        const Json variants = run(
            kCubes, 3,
            {"path=instanced", "measure.quality=false",
             R"(variants={"first": {}, "bad": {"path": "indirect", "layers.cubes.count": 4000000, "camera.far": 20}, "last": {"path": "merged"}})"})
            ["variants"];
        EXPECT_THAT(variants[1].value("reason", ""), HasSubstr(reason));
        EXPECT_EQ(variants[0]["status"], "ok");
        EXPECT_EQ(variants[2]["status"], "ok");
    }
}

TEST_F(Faults, AFullDiskOrAKillLeavesTheEarlierReportWhole) {
    const Json first = run(kCubes);
    const std::string picture = "out/" + first["variants"][0]["picture"].value("file", "");
    const std::string report = readFile(folder / "out/report.json");
    const Picture before = readPng(picture);
    const std::vector<std::string> again{"run",   "scene.json", "--time", "0.01",
                                         "--out", "out",        "--set",  "layers.cubes.count=4"};
    // Writing past 4 KB then fails, and in the second round kills the program in the middle of the file.
    for (const auto& [trap, code] : {std::pair{"trap '' XFSZ", 2}, {"ulimit -c 0", -SIGXFSZ}}) {
        limits = std::string(trap) + " && ulimit -f 8 && export MESA_SHADER_CACHE_DISABLE=true";
        EXPECT_EQ(drawbench(again).code, code);
        EXPECT_EQ(readFile(folder / "out/report.json"), report);
        EXPECT_EQ(readPng(picture), before);
    }
}

TEST_F(Faults, AnUnwritableStandardErrorIsNoCrash) {
    EXPECT_EQ(
        runProgram("/bin/sh",
                   {"-c", R"(exec "$0" check missing.json 2>/dev/full)", (programFolder() / "drawbench").string()}, {})
            .exitCode,
        2);
}

TEST_F(Faults, ASecondRunIntoTheSameFolderIsRefused) {
    write("scene.json", kCubes);
    const Started first = start({"run", "scene.json", "--time", "0.01", "--sustain", "600", "--out", "out"}, "first");
    ASSERT_TRUE(eventually([&] { return exists(folder / "out/.lock"); }));
    const Outcome second = drawbench({"run", "scene.json", "--time", "0.01", "--out", "out"});
    kill(first.processId, SIGINT);
    first.outcome();
    EXPECT_EQ(second.code, 2);
    EXPECT_THAT(second.err, HasSubstr("another run is writing there"));
}

TEST_F(Faults, InputPastALimitIsRefusedUnderACapOnMemoryAndTime) {
    const auto layer = [](const std::string& keys) { return R"({"layers": {"a": {)" + keys + "}}}"; };
    for (const char* name : {"huge.json", "huge.glb"}) {
        write(name, "");
        resize_file(folder / name, 3'000'000'000);
    }
    std::string png = encodePng(Picture(1, 1));
    // Its header then says 20,225 pixels wide.
    png[18] = 79;
    write("huge.png", png);
    GltfBuilder endless;
    endless.square();
    endless.add(
        "meshes",
        {{"primitives",
          {{{"attributes",
             {{"POSITION",
               endless.add("accessors", {{"componentType", 5126}, {"count", 4'000'000'000}, {"type", "VEC3"}})}}}}}}});
    endless.add("nodes", {{"mesh", 0}});
    write("endless.glb", endless.glb());
    GltfBuilder deep;
    std::string nested = deep.document.dump();
    write("deep.gltf", nested.insert(1, R"("extras": )" + std::string(200'000, '[') + std::string(200'000, ']') + ","));
    write("loop.frag", "#version 450\n#include \"loop.frag\"\n");
    const std::vector<std::pair<std::string, std::string>> cases{
        {std::string(1'000'000, '['), "limit of 64 levels"},
        {layer(R"("mesh": "huge.glb")"), "limit of 2000 MB"},
        {layer(R"("mesh": "endless.glb")"), "over the limit"},
        {layer(R"("mesh": "deep.gltf")"), "limit of 64 levels"},
        {layer(R"("mesh": "quad", "material": {"texture": "huge.png"})"), "limit of 16384"},
        {layer(R"("mesh": "quad", "material": {"shader": "loop.frag"})"), "loop.frag"},
        {layer(R"("mesh": "cube", "count": 1e12)"), "must be at most"},
        {fmt::format(R"({{"layers": {{}}, "sweep": {{"a": {0}, "b": {0}, "c": {0}}}}})",
                     Json(std::vector(2000, 1)).dump()),
         "limit of 1000"}};
    // Sanitizers reserve terabytes of addresses.
    limits = std::getenv("ASAN_OPTIONS") != nullptr ? "ulimit -t 60" : "ulimit -t 10 && ulimit -v 1000000";
    for (const auto& [scenario, cause] : cases) {
        write("scene.json", scenario);
        const Outcome outcome = drawbench({"check", "scene.json"});
        EXPECT_EQ(outcome.code, 2) << cause;
        EXPECT_THAT(outcome.err, HasSubstr(cause));
    }
    EXPECT_THAT(drawbench({"check", "huge.json"}).err, HasSubstr("limit of 16 MB"));
    EXPECT_THAT(drawbench({"compare", "huge.json", "huge.json"}).err, HasSubstr("limit of 500 MB"));
}

}  // namespace
}  // namespace drawbench
