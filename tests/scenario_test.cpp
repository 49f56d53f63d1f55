#include "scenario/key_reference.h"
#include "tests/support/workspace.h"

namespace drawbench {
namespace {

using Scenarios = Workspace;

constexpr const char* kTwoLayers = R"({"layers": {"trees": {"mesh": "cube", "count": 5}, "rocks": {"mesh": "cube"}}})";

uint countOfLayer(const Variant& variant, std::size_t layer = 0) {
    return std::get<Recipe>(variant.scenario.layers.at(layer).placement).count;
}

TEST_F(Scenarios, EverythingButLayersHasADefault) {
    const Experiment experiment = parse(kTwoLayers);
    const Scenario& scenario = experiment.variants.at(0).scenario;
    EXPECT_EQ(experiment.name, "scene");
    EXPECT_EQ(scenario.target.size, glm::ivec2(1280, 720));
    EXPECT_EQ(scenario.options.culling, CullMode::Cells);
    EXPECT_EQ(scenario.options.batchSize, 1023U);
    EXPECT_EQ(scenario.layers[0].lods[0].path, PathKind::Indirect);
    EXPECT_EQ(countOfLayer(experiment.variants[0], 1), 1U);
}

TEST_F(Scenarios, VariantsAndSweepsMultiplyAndPairAlongOneAxis) {
    const Experiment experiment =
        parse(kTwoLayers, {R"(variants={"z": {}, "a": {}})", "sweep.layers.trees.count=[10, 20]"});
    std::vector<std::string> pairs;
    pairs.reserve(experiment.pairings.size());
    for (const Pairing& pairing : experiment.pairings) {
        pairs.push_back(experiment.variants[pairing.variant].name + " : " + experiment.variants[pairing.baseline].name);
    }
    EXPECT_THAT(pairs, ElementsAre("z/count=20 : z/count=10", "a/count=10 : z/count=10", "a/count=20 : z/count=20",
                                   "a/count=20 : a/count=10"));
    EXPECT_EQ(experiment.baseline, 0U);
}

TEST_F(Scenarios, BaselineNamesAnotherValue) {
    EXPECT_EQ(parse(kTwoLayers, {kAllPaths, "baseline=merged"}).baseline, 2U);
    EXPECT_EQ(parse(kTwoLayers, {"sweep.layers.trees.count=[1, 2]", "baseline.layers.trees.count=2"}).baseline, 1U);
}

TEST_F(Scenarios, PatchesApplyInTheOrderFileSetVariantSweep) {
    const std::string variants =
        R"(variants={"kept": {}, "set": {"layers.trees.count": 7}, "reset": {"layers.trees.count": null}})";
    const Experiment patched = parse(kTwoLayers, {"layers.trees.count=6", variants});
    EXPECT_EQ(countOfLayer(patched.variants[0]), 6U);
    EXPECT_EQ(countOfLayer(patched.variants[1]), 7U);
    EXPECT_EQ(countOfLayer(patched.variants[2]), 1U);
    EXPECT_EQ(countOfLayer(parse(kTwoLayers, {variants, "sweep.layers.trees.count=[8]"}).variants[1]), 8U);
}

TEST_F(Scenarios, AStarMatchesEveryLayerAndAnObjectReplaces) {
    const Variant all = parse(kTwoLayers, {"layers.*.count=3"}).variants[0];
    EXPECT_EQ(countOfLayer(all, 0) + countOfLayer(all, 1), 6U);
    EXPECT_EQ(countOfLayer(parse(kTwoLayers, {R"(layers.trees={"mesh": "quad"})"}).variants[0]), 1U);
    EXPECT_EQ(parse(kTwoLayers, {"layers.rocks=null"}).variants[0].scenario.layers.size(), 1U);
}

TEST_F(Scenarios, ASettingThatASweepOverridesIsNoted) {
    EXPECT_THAT(parse(kTwoLayers, {kAllPaths, "path=merged"}).notes,
                ElementsAre(HasSubstr("--set path has no effect")));
}

TEST_F(Scenarios, APresetGivesDefaultsAndExplicitKeysWin) {
    const Scenario scenario = parse(kTwoLayers, {"target.preset=quest2", "target.width=100"}).variants[0].scenario;
    EXPECT_EQ(scenario.target.size, glm::ivec2(100, 1584));
    EXPECT_EQ(scenario.target.stereo, Stereo::Multiview);
    EXPECT_EQ(scenario.target.refreshHz, 72);
    EXPECT_EQ(scenario.camera.fov, 96);
}

TEST_F(Scenarios, OnlyPreservingKeysLeaveTheSignatureAlone) {
    const Experiment experiment = parse(kTwoLayers, {R"(variants={"a": {},
        "b": {"path": "merged", "culling.mode": "none", "layers.trees.path": "instanced", "instanced.batch_size": 5},
        "c": {"layers.trees.material.alpha": "clip"}})"});
    EXPECT_EQ(experiment.variants[0].pictureSignature, experiment.variants[1].pictureSignature);
    EXPECT_NE(experiment.variants[0].pictureSignature, experiment.variants[2].pictureSignature);
}

TEST_F(Scenarios, FilesAsPeopleSaveThem) {
    const std::string text =
        "\xEF\xBB\xBF// a note\r\n{\"layers\": {/* one */ \"a\": {\"mesh\": \"cube\", \"count\": 1e4}}}\r\n";
    EXPECT_EQ(countOfLayer(parse(text).variants[0]), 10000U);
}

TEST_F(Scenarios, MistakesNameTheFileTheKeyAndTheRemedy) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"({"layers": {"trees": {"mesh": "cube", "material": {"cutof": 1}}}})",
         R"(layers.trees.material.cutof: unknown key; did you mean "cutoff"?)"},
        {R"({"layers": {}, "path": "instance"})", R"(path: "instance" is not allowed; did you mean "instanced"?)"},
        {R"({"layers": {"a": {"mesh": "cube", "count": -1}}})", "layers.a.count: must be at least 0, not -1"},
        {R"({"layers": {"a": {"mesh": "cube", "count": 1.5}}})", "layers.a.count: expected integer, not 1.5"},
        {R"({"layers": {"a": {"count": 1}}})", R"(layers.a: has no `mesh`; add one, such as "cube" or a .glb file)"},
        {R"({"layers": {"a": {"mesh": "cube", "count": 1, "count": 2}}})",
         "layers.a.count: duplicate key; keep one of the two"},
        {R"({"layers": {"oak": {"mesh": "cube"}}, "variants": {"v": {"layers.oaks.count": 2}}})",
         R"(variants.v: layers.oaks: no such layer; did you mean "oak"?)"},
        {R"({"layers": {"a": {"mesh": "cube", "materials": {"leaf": {}}}}})",
         "layers.a.materials.leaf: the model has no such material; choose from default"},
        {R"({"layers": {"a": {"mesh": "oak.glb"}}})",
         "layers.a.mesh: oak.glb: cannot read the file (No such file or directory); check the path"},
        {R"({"layers": {}, "budgets": {"gpu_time": 1}})", "budgets.gpu_time: unknown metric; choose from cpu_ms"},
        {R"({"layers": {}, "camera": {"position": [1, 2]}})", "camera.position: needs at least 3 values, not 2"},
        {R"({"layers": {}, "sweep": {"name": ["a"]}})", "sweep: name: this key belongs to the whole run"},
        {R"({"format": 2, "layers": {}})", "format: 2 is not allowed; choose from 1"},
        {"{}", "layers: this key is required; add it"}};
    for (const auto& [text, message] : cases) EXPECT_THAT(errorOf(text), testing::StartsWith("scene.json: " + message));
    EXPECT_THAT(errorOf("{\"layers\": {},\n}"),
                testing::AllOf(HasSubstr("line 2"), HasSubstr("remove the trailing comma")));
    EXPECT_THAT(errorOf(std::string("\xFF\xFE{\0}\0", 6)), HasSubstr("UTF-16"));
    EXPECT_THAT(errorOf(std::string(100000, '[')), HasSubstr("nested deeper"));
    EXPECT_EQ(errorOf(kTwoLayers, {"path"}), "scene.json: --set path: write KEY=VALUE, such as path=instanced");
}

TEST_F(Scenarios, AHugeSweepIsRefusedBeforeItIsExpanded) {
    const std::string ten = "=[1, 2, 3, 4, 5, 6, 7, 8, 9, 10]";
    EXPECT_THAT(errorOf(kTwoLayers, {"sweep.target.width" + ten, "sweep.target.height" + ten, "sweep.camera.fov" + ten,
                                     "sweep.camera.frames" + ten}),
                HasSubstr("10000 variants, over the limit of 1000"));
}

TEST_F(Scenarios, EveryShippedScenarioIsValid) {
    EXPECT_THAT(shippedScenarios(), testing::Contains("cubes"));
    for (const std::string& name : shippedScenarios())
        EXPECT_NO_THROW(PreparedScenario(loadExperiment(name, {}), idealDevice())) << name;
}

TEST(Docs, TheKeyReferenceIsCurrent) {
    EXPECT_TRUE(readFile(SOURCE_FOLDER "/docs/keys.md") == keyReference()) << "run: drawbench keys > docs/keys.md";
}

}  // namespace
}  // namespace drawbench
