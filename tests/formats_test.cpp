#include <unistd.h>

#include <pugixml.hpp>

#include "base/text.h"
#include "devices/process.h"
#include "report/formats.h"
#include "results/merge.h"
#include "tests/support/workspace.h"

namespace drawbench {
namespace {

class Formats : public Workspace {
protected:
    Report runOddNames() const {
        run(kWall, 1,
            {R"(variants={"</script><b>x": {}, "=1+1": {"layers.wall.material.color": "#808080"}, "a|b": {"target.foveation": 1}})",
             "sweep.layers.wall.count=[1, 2]", "layers.wall.placement.spacing=0", "budgets.triangles=3",
             "measure.quality=true"});
        return loadReport(folder / "out");
    }

    // The page's elements once its script has run.
    std::string openInChromium(const Path& page) const {
        std::vector<std::string> arguments = split(
            "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
            "--disable-component-update --disable-sync --enable-logging=stderr --log-level=0 --dump-dom",
            ' ');
        if (geteuid() == 0) arguments.emplace_back("--no-sandbox");
        arguments.insert(arguments.end(),
                         {"--user-data-dir=" + (folder / "profile").string(), "file://" + page.string()});
        arguments.insert(arguments.begin(), {"-c", R"(exec chromium "$@" 2>"$0")", (folder / "console.txt").string()});
        const std::string dom = runProgram("/bin/sh", arguments, {std::chrono::minutes(2)}).text;
        EXPECT_THAT(readFile(folder / "console.txt"), testing::Not(HasSubstr("CONSOLE")));
        return dom.substr(std::min(dom.size(), dom.find("<h1>")));
    }
};

TEST_F(Formats, NamesStayTextInCsvMarkdownAndXml) {
    const Report report = runOddNames();
    EXPECT_THAT(formatCsv(report), HasSubstr(R"(,"'=1+1/count=2","",ok,"triangles",4,)"));
    EXPECT_THAT(formatMarkdown(report), testing::AllOf(HasSubstr(R"(| \</script\>\<b\>x/count=1 | 1 |)"),
                                                       HasSubstr(R"(a\|b)"), testing::Not(HasSubstr("<b>"))));

    pugi::xml_document xml;
    ASSERT_TRUE(xml.load_string(formatJunit(report).c_str()));
    const pugi::xml_node suite = xml.child("testsuites").child("testsuite");
    EXPECT_STREQ(suite.child("testcase").attribute("name").value(), "</script><b>x/count=1");
    EXPECT_EQ(suite.attribute("tests").as_int(), 6);
    EXPECT_EQ(suite.attribute("failures").as_int(), 2);
}

TEST_F(Formats, ThePageDrawsWithNoErrorsAndNamesStayText) {
    if (findProgram("chromium").empty()) GTEST_SKIP() << "there is no chromium on the PATH";
    Report other = runOddNames();
    const std::string page = openInChromium(folder / "out/report.html");
    for (const char* part :
         {"&lt;/script&gt;&lt;b&gt;x", "Frame time against layers.wall.count", "Cost against quality",
          "Distribution of frame times", "Where the time goes", "src=\"data:image/jpeg", "type=\"range\""})
        EXPECT_THAT(page, HasSubstr(part));
    EXPECT_THAT(page, testing::Not(HasSubstr("<b>")));

    other.runs[0].device.name = "Another GPU";
    write("both.html", formatHtml(mergeReports({loadReport(folder / "out"), other}, folder)));
    EXPECT_THAT(openInChromium(folder / "both.html"), HasSubstr("Devices side by side"));
}

// Never regenerate this file: it is what users have stored.
TEST_F(Formats, AFormatOneReportOpensWhole) {
    const std::string file = SOURCE_FOLDER "/tests/data/report-format-1.json";
    const Report report = loadReport(file);
    for (const auto& [name, format] : formats()) {
        if (name != "claims") {
            EXPECT_THAT(format(report), HasSubstr("more")) << name;
        }
    }
    EXPECT_EQ(formatReportJson(report), readFile(file));
    EXPECT_EQ(formatJunit(report), readFile(SOURCE_FOLDER "/tests/data/report-format-1.xml"));
    EXPECT_EQ(formatMarkdown(report), readFile(SOURCE_FOLDER "/tests/data/report-format-1.md"));
    EXPECT_THAT(formatCsv(report),
                HasSubstr(R"(,"more","few",,"gpu_ms_ratio",1.104732,0.8464466,1.332355,,,"","",inconclusive)"));
    EXPECT_EQ(drawbench({"compare", file, file}).code, 0);

    const Json rows = Json::parse(formatGbench(report))["benchmarks"];
    EXPECT_EQ(rows.size(), 10U);
    EXPECT_EQ(rows[4]["name"], "stored/few");
    EXPECT_EQ(rows[4]["real_time"], 0.224647);
    const Json first = Json::parse(formatTrace(report))["traceEvents"][3];
    EXPECT_THAT(first.value("dur", 0.0), DoubleNear(3.726, 1e-3));
}

TEST_F(Formats, WhatIsNoReportIsNamed) {
    for (const auto& [text, cause] :
         {std::pair{kWall, "this is no report"},
          {R"({"format": 2, "runs": []})", "a later drawbench"},
          {R"({"format": 1, "runs": [{"variants": 3}]})", "runs[0].variants: expected array"}}) {
        write("bad.json", text);
        const Outcome outcome = drawbench({"report", "bad.json", "--format", "csv"});
        EXPECT_EQ(outcome.code, 2);
        EXPECT_THAT(outcome.err, HasSubstr(cause));
    }
}

}  // namespace
}  // namespace drawbench
