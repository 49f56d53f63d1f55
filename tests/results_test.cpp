// The typed report and its file.
#include "report/formats.h"
#include "results/merge.h"
#include "tests/support/workspace.h"

namespace drawbench {
namespace {

// Release 0.1.0 wrote these runs, with --sustain, --diagnose, --against, --shard, tune, capacity and reproduce.
// Their lists of variants, metrics and samples are cut short. Never regenerate the file: it is what users have stored.
constexpr const char* kEveryPart = SOURCE_FOLDER "/tests/data/report-format-1-every-part.json";

using Results = Workspace;

TEST_F(Results, EveryPartOfAStoredReportIsReadIntoItsStructAndWrittenBack) {
    const Report report = loadReport(kEveryPart);
    EXPECT_EQ(nlohmann::json::parse(formatReportJson(report)), nlohmann::json::parse(readFile(kEveryPart)));
    for (const drawbench::Run& run : report.runs) {
        EXPECT_EQ(run.unknownKeys, nullptr) << run.summary;
        for (const VariantResult& variant : run.variants) EXPECT_EQ(variant.unknownKeys, nullptr) << variant.name;
        for (const Comparison& comparison : run.comparisons) EXPECT_EQ(comparison.unknownKeys, nullptr);
    }
    EXPECT_EQ(report.runs[0].variants[0].sustained.value_or(Sustained{}).refreshHz, 60);
    EXPECT_EQ(report.runs[1].gate.value_or(GateResult{}).rows.at(0).verdict, GateVerdict::Worse);
    EXPECT_EQ(report.runs[2].problems.back().kind, ProblemKind::MissingShard);
    EXPECT_EQ(report.runs[3].tuning.value_or(TuningResult{}).steps.at(0).patch->size(), 2U);
    EXPECT_EQ(report.runs[4].capacity.value_or(CapacityResult{}).variants.at(0).limit.bound, CapacityBound::Gpu);
    EXPECT_EQ(report.runs[5].claim.value_or(ClaimResult{}).rows.at(0).claimed.metric, MetricId::DrawCalls);
    EXPECT_FALSE(report.runs[6].measured);
}

TEST_F(Results, AReportThatIsReadBackGivesThePageThatItsRunWrote) {
    run(kWall, 1,
        {R"(variants={"a": {}, "b": {"layers.wall.material.color": "#808080"}})", "budgets.triangles=1",
         "measure.quality=true"});
    const Report report = loadReport(folder / "out");
    EXPECT_EQ(formatReportJson(report), readFile(folder / "out/report.json"));
    EXPECT_TRUE(formatHtml(report) == readFile(folder / "out/report.html"));
}

TEST_F(Results, KeysFromALaterReleaseAreWrittenBack) {
    Json later = Json::parse(readFile(SOURCE_FOLDER "/tests/data/report-format-1.json"));
    later["host"] = "x";
    later["runs"][0]["device"]["vendor"] = 7;
    later["runs"][0]["variants"][0]["compiled"] = {{"a", {1, 2}}};
    later["runs"][0]["variants"][0]["metrics"]["energy_mj"] = {{"value", 2.5}};
    const Report merged = mergeReports({parseReport(later.dump())}, "");
    EXPECT_EQ(nlohmann::json::parse(formatReportJson(merged)), nlohmann::json(later));
}

TEST_F(Results, JoiningShardsWithdrawsNoOtherUndecidedProblem) {
    Report report = loadReport(kEveryPart);
    report.runs = {report.runs[2]};
    report.runs[0].problems.push_back({ExitCode::Undecided, "another doubt"});
    report.runs[0].shards = Shards{{{1, 1}}, report.runs[0].variants.size()};
    EXPECT_THAT(formatJunit(mergeReports({parseReport(formatReportJson(report))}, "")),
                testing::AllOf(HasSubstr("another doubt"), testing::Not(HasSubstr("a shard is missing"))));
}

TEST_F(Results, AFigureThatAReportLacksIsNotMadeUp) {
    Json sparse = Json::parse(readFile(SOURCE_FOLDER "/tests/data/report-format-1.json"));
    sparse["runs"][0]["comparisons"][0]["metrics"]["frame_ms"] = Json::object();
    sparse["runs"][0]["variants"][0]["diagnosis"] = {{"bound", "CPU"}, {"tiny_target", 0.5}};
    const Report report = parseReport(sparse.dump());
    EXPECT_THAT(formatCsv(report), HasSubstr(R"("frame_ms_ratio",,,,)"));
    EXPECT_THAT(formatMarkdown(report), HasSubstr("| few | CPU | 50.0% |\n"));
}

TEST(MetricTable, EachMetricHasOneRowWithItsOwnNameAndPlace) {
    std::set<std::string> names;
    std::set<std::pair<Section, int>> places;
    for (const MetricInfo& metric : metricTable()) {
        EXPECT_TRUE(names.insert(metric.name).second) << metric.name;
        EXPECT_EQ(&infoOf(metric.id), &metric);
        EXPECT_TRUE(!metric.column || places.emplace(metric.column->section, metric.column->place).second)
            << metric.name;
    }
    // An enumerator with no row would leave a gap among those that have one.
    EXPECT_EQ(static_cast<std::size_t>(namesOf(MetricId{}).rbegin()->first) + 1, metricTable().size());
}

}  // namespace
}  // namespace drawbench
