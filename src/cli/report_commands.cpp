#include "analysis/gate.h"
#include "analysis/metrics.h"
#include "base/error.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/report_folder.h"
#include "report/formats.h"
#include "report/terminal_format.h"

namespace drawbench {
namespace {

void deliver(const std::string& text, const Path& file) {
    if (file.empty()) {
        fmt::print("{}", text);
        return;
    }
    createFolder(file.parent_path());
    writeAtomically(file, text);
}

void refuseToReplaceInput(const Options& options) {
    for (const Path file : options.files) {
        std::error_code ignored;
        if (equivalent(file, options.out, ignored) || equivalent(file / "report.json", options.out, ignored))
            throw InputError("--out {}: that is one of the reports to read; name another file", options.out);
    }
}

}  // namespace

GateOptions gateOptions(const Options& options, double defaultMargin) {
    GateOptions gate{{}, options.margin.value_or(defaultMargin), options.tolerance, options.accepted};
    std::ranges::copy_if(kTimings, std::back_inserter(gate.times),
                         [&](Timing timing) { return std::ranges::count(options.gated, nameOf(timing)) > 0; });
    return gate;
}

ExitCode compareCommand(const Options& options) {
    refuseToReplaceInput(options);
    const StoredReport before = loadReport(options.files[0]);
    StoredReport after = loadReport(options.files[1]);
    if (before.runs().empty()) throw InputError("{}: this report has no runs to compare with", options.files[0]);
    std::vector<std::string> known = metricNames();
    known.emplace_back("pictures");
    for (const StoredReport* report : {&before, static_cast<const StoredReport*>(&after)}) {
        for (const Field run : report->runs()) {
            for (const Field variant : run["variants"].items()) known.push_back(variant["name"].text());
        }
    }
    for (const std::string& name : options.accepted) {
        if (std::ranges::count(known, name) == 0)
            complain(fmt::format("--accept {} matches nothing; {}", name, suggest(name, known)));
    }
    applyGate(before, after, gateOptions(options, GateOptions().margin));
    ExitCode code = ExitCode::Done;
    for (const Field run : after.runs()) {
        const std::vector<Field> problems = run["gate"]["problems"].items();
        code = worseOf(code, exitCodeOf(problems));
        if (!options.json) fmt::print("{}\n", formatFindings(run, problems));
    }
    if (options.json) deliver(prettyJson(after.document), "");
    if (!options.out.empty())
        deliver(prettyJson(mergeReports({after}, Path(options.out).parent_path()).document), options.out);
    return code;
}

ExitCode reportCommand(const Options& options) {
    refuseToReplaceInput(options);
    std::vector<StoredReport> reports;
    reports.reserve(options.files.size());
    for (const std::string& file : options.files) reports.push_back(loadReport(file));
    const std::string text = formats().at(options.format)(mergeReports(reports, Path(options.out).parent_path()));
    if (text.empty()) complain("These reports hold nothing for that format.");
    deliver(text, options.out);
    return ExitCode::Done;
}

}  // namespace drawbench
