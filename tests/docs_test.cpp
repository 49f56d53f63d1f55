#include <fmt/core.h>

#include "base/text.h"
#include "devices/process.h"
#include "tests/support/gltf_builder.h"
#include "tests/support/workspace.h"

namespace drawbench {
namespace {

class Manual : public Workspace {
protected:
    // Saves each code block that follows a line "`name`:" as that file, and returns the JSON blocks.
    std::vector<std::string> unpack(const std::string& page) const {
        const std::vector<std::string> lines = split(readFile(SOURCE_FOLDER "/docs/" + page), '\n');
        std::vector<std::string> scenarios;
        for (auto line = lines.begin() + 2; line != lines.end(); ++line) {
            if (!line->starts_with("```") || *line == "```") continue;
            const std::string block = join({line + 1, std::find(line, lines.end(), "```")}, "\n");
            if (*line == "```json") scenarios.push_back(block);
            if (line[-2].starts_with('`') && line[-2].ends_with("`:"))
                write(line[-2].substr(1, line[-2].size() - 3), block);
        }
        return scenarios;
    }
};

TEST_F(Manual, EveryScenarioInItDrawsSomething) {
    for (const char* page : {"scenarios.md", "foliage.md", "shaders.md", "answers.md"}) {
        const std::vector<std::string> scenarios = unpack(page);
        EXPECT_FALSE(scenarios.empty()) << page;
        for (const std::string& scenario : scenarios) {
            for (const Inspection& variant : inspectAll(scenario, {"target.scale=0.1", "measure.quality=false"}))
                EXPECT_FALSE(variant.empty) << scenario;
        }
    }
}

TEST_F(Manual, TheUnityPageLeadsToAVerdict) {
    unpack("unity.md");
    GltfBuilder oak;
    oak.add("meshes", {{"primitives", {oak.square()}}});
    oak.add("nodes", {{"mesh", 0}, {"scale", {4, 6, 4}}});
    write("oak.glb", oak.glb());
    ASSERT_EQ(drawbench({"init", "oak.glb", "leaf.hlsl"}).code, 0);
    const Json report = run(readFile(folder / "scenario.json"), 0,
                            {"sweep.layers.trees.material.defines.TRANSLUCENT=[0, 1]", "target.scale=0.5"});
    const Json& first = report["comparisons"][1];
    EXPECT_EQ(first["variant"], "leaf/TRANSLUCENT=0");
    EXPECT_TRUE(first["metrics"]["frame_ms"].contains("verdict"));
    EXPECT_LT(first["metrics"]["pixels_differing"]["value"], 0.001);
    const auto instructions = [&](int variant) {
        return report["variants"][variant]["metrics"]["shader_instructions"]["value"];
    };
    EXPECT_GT(instructions(3), instructions(2));
}

TEST_F(Manual, TheCommandsOfTheCiExamplesRun) {
    for (const char* file : {"scene.json", "base/scene.json"}) write(file, kWall);
    const ScopedVariable summary("GITHUB_STEP_SUMMARY", "summary.md");
    int commands = 0;
    for (const std::string& line : split(readFile(SOURCE_FOLDER "/docs/ci.md"), '\n')) {
        const std::size_t start = line.find(" drawbench ");
        if (!line.starts_with("    ") || start == std::string::npos) continue;
        const std::string script = R"(cd "$0" && PATH=$1:$PATH &&)" + line.substr(start);
        EXPECT_EQ(runProgram("/bin/sh", {"-c", script, folder.string(), programFolder().string()}, {}).exitCode, 0)
            << line;
        ++commands;
    }
    EXPECT_EQ(commands, 6);
    EXPECT_THAT(readFile(folder / "summary.md"), HasSubstr("No regression"));
    EXPECT_THAT(readFile(folder / "out/junit.xml"), HasSubstr("failures=\"0\""));
}

TEST_F(Manual, ItsTableOfMetricsIsTheProgramsOwn) {
    const std::map<Better, const char*> directions{
        {Better::Lower, "lower"}, {Better::Higher, "higher"}, {Better::Neither, "neither"}};
    const std::string page = readFile(SOURCE_FOLDER "/docs/metrics.md");
    for (const MetricInfo& metric : metricTable()) {
        const std::string row = fmt::format("| `{}` | {} | {} | {} |\n", metric.name, metric.unit,
                                            directions.at(metric.better), metric.meaning);
        EXPECT_TRUE(page.contains(row)) << "docs/metrics.md needs this row:\n" << row;
    }
}

TEST_F(Manual, EveryFigureIsMadeFromTheStoredResults) {
    for (const char* part : {"README.md", "docs", "results", "scripts"}) {
        if (is_directory(Path(SOURCE_FOLDER) / part)) create_directory(folder / part);
        copy(Path(SOURCE_FOLDER) / part, folder / part);
    }
    const ScopedVariable programs("DRAWBENCH_BIN", programFolder().string());
    ASSERT_EQ(runProgram(folder / "scripts/figures", {"pages"}, {}).exitCode, 0);
    EXPECT_THAT(readFile(folder / "docs/claims.md"), HasSubstr("c21"));
    for (const char* page :
         {"README.md", "docs/results.md", "docs/bandwidth.md", "docs/claims.md", "docs/executed-work.md"})
        EXPECT_TRUE(readFile(folder / page) == readFile(Path(SOURCE_FOLDER) / page)) << page;
}

}  // namespace
}  // namespace drawbench
