// The commands that read stored reports: compare and report.
#include "base/error.h"
#include "base/output_files.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/report_folder.h"
#include "report/formats.h"
#include "report/terminal_format.h"
#include "results/merge.h"

namespace drawbench {
namespace {

// Writes to the file, or to standard output if there is none.
void deliver(const std::string& text, const Path& file) {
    if (file.empty()) {
        printResult(text);
        return;
    }
    createFolder(file.parent_path());
    writeOutput(file, text);
}

void warnOfUnknownAccepts(const std::vector<std::string>& accepted, const Report& before, const Report& after) {
    std::vector<std::string> known = variantMetricNames();
    known.emplace_back(kPicturesSubject);
    for (const Report* report : {&before, &after}) {
        for (const Run& run : report->runs)
            std::ranges::transform(run.variants, std::back_inserter(known), &VariantResult::name);
    }
    for (const std::string& name : accepted) {
        if (std::ranges::count(known, name) == 0)
            tellUser(fmt::format("--accept {} matches nothing; {}", name, suggest(name, known)));
    }
}

}  // namespace

ExitCode compareCommand(const Options& options) {
    const Report before = loadReport(options.files[0]);
    Report after = loadReport(options.files[1]);
    requireReplaceable(options.out);
    if (before.runs.empty()) throw InputError("{}: this report has no runs to compare with", options.files[0]);
    warnOfUnknownAccepts(options.gate.accepted, before, after);
    GateOptions gate = options.gate;
    gate.margin = options.margin.value_or(gate.margin);
    applyGate(before, after, gate);
    ExitCode code = ExitCode::Done;
    for (const Run& run : after.runs) {
        if (!run.gate) continue;
        code = worseOf(code, exitCodeOf(run.gate->problems));
        if (!options.json) printResult(formatFindings(run, run.gate->problems) + "\n");
    }
    if (options.json) printResult(formatReportJson(after));
    if (!options.out.empty())
        deliver(formatReportJson(mergeReports({after}, Path(options.out).parent_path())), options.out);
    return code;
}

ExitCode reportCommand(const Options& options) {
    std::vector<Report> reports;
    reports.reserve(options.files.size());
    for (const std::string& file : options.files) reports.push_back(loadReport(file));
    const std::string text = formats().at(options.format)(mergeReports(reports, Path(options.out).parent_path()));
    if (text.empty()) tellUser("These reports hold nothing for that format.");
    deliver(text, options.out);
    return ExitCode::Done;
}

}  // namespace drawbench
