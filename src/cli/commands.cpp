#include "cli/commands.h"

#include <fmt/chrono.h>

#include "analysis/content_summary.h"
#include "analysis/driver_check.h"
#include "analysis/run.h"
#include "analysis/starter.h"
#include "analysis/views.h"
#include "base/embedded.h"
#include "base/error.h"
#include "base/text.h"
#include "cli/progress_bar.h"
#include "devices/local.h"
#include "devices/process.h"
#include "report/json_format.h"
#include "report/terminal_format.h"
#include "scenario/key_reference.h"

namespace drawbench {
namespace {

// Where both are wrong, the fault in the files is the one to report.
Gpu openGpu(const Options& options, const std::vector<Experiment>& experiments) {
    try {
        Gpu gpu = chooseGpu(localGpus(programFolder(), options.validate), options.gpu);
        if (std::ranges::any_of(experiments, usesMultiview)) checkMultiview(gpu);
        return gpu;
    } catch (const DeviceError&) {
        for (const Experiment& experiment : experiments) [[maybe_unused]]
            const PreparedScenario checked(experiment, idealDevice());
        throw;
    }
}

void createFolder(const Path& folder) {
    std::error_code error;
    if (!folder.empty()) std::filesystem::create_directories(folder, error);
    if (error)
        throw InputError("{}: cannot create the folder ({}); choose another with --out", folder.string(),
                         error.message());
}

Path newResultsFolder(std::time_t now) {
    createFolder("results");
    const std::string stem = fmt::format("results/{:%Y%m%d-%H%M%S}", fmt::localtime(now));
    std::error_code error;
    Path folder = stem;
    for (int attempt = 2; !std::filesystem::create_directory(folder, error) && !error; ++attempt)
        folder = fmt::format("{}-{}", stem, attempt);
    return folder;
}

// Found out now, and not after minutes of measuring.
void requireWritable(const Path& folder) {
    createFolder(folder);
    const Path probe = folder / ".drawbench-writable";
    writeAtomically(probe, "");
    std::filesystem::remove(probe);
}

}  // namespace

ExitCode runCommand(const Options& options) {
    std::vector<Experiment> experiments;
    experiments.reserve(options.files.size());
    for (const std::string& file : options.files) experiments.push_back(loadExperiment(file, options.settings));
    const Gpu gpu = openGpu(options, experiments);
    std::vector<PreparedScenario> scenarios;
    scenarios.reserve(experiments.size());
    for (Experiment& experiment : experiments) scenarios.emplace_back(std::move(experiment), gpu.info);

    const std::time_t now = std::time(nullptr);
    const Path folder = options.out.empty() ? newResultsFolder(now) : Path(options.out);
    requireWritable(folder);
    Report report{fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(now))};
    PictureFiles pictures;
    for (const PreparedScenario& scenario : scenarios) {
        {
            ProgressBar bar(scenario.experiment().name);
            report.runs.push_back(runScenario(gpu, scenario, {options.seconds, std::ref(bar)}, pictures));
        }
        if (!options.json) fmt::print("{}\n", formatTerminal(report.runs.back()));
        std::fflush(stdout);
        pictures.write(folder);
        writeAtomically(folder / "report.json", formatJson(report));
    }
    if (options.json) fmt::print("{}", formatJson(report));
    for (const Run& run : report.runs) {
        for (const Problem& problem : run.problems) {
            if (options.json) complain(problem.text);
        }
    }
    fmt::print(stderr, "Report and pictures: {}\n", printable((folder / "report.json").string()));
    return exitCodeOf(report);
}

ExitCode renderCommand(const Options& options) {
    const Experiment experiment = loadExperiment(options.files[0], options.settings);
    const std::size_t variant =
        options.variant.empty() ? experiment.baseline : findVariant(experiment, options.variant);
    if (options.out != "/dev/null" && extensionOf(options.out) != ".png")
        throw InputError("--out {}: pictures are PNG; name a .png file", options.out);
    const Gpu gpu = openGpu(options, {experiment});
    const PreparedScenario scenario(experiment, gpu.info, variant);
    const std::string capture = options.capture.empty() ? "" : std::filesystem::absolute(options.capture).string();
    const RenderedView rendered = renderView(gpu, scenario, {variant, options.view, options.frame, capture});
    createFolder(Path(options.out).parent_path());
    writeAtomically(options.out, encodePng(rendered.picture));
    for (const std::string& note : experiment.notes) complain(note);
    for (const std::string& note : scenario.library().notes()) complain(note);
    if (const PlannedVariant* planned = scenario.planned(variant)) std::ranges::for_each(planned->notes, complain);
    if (rendered.empty) complain("the frame shows nothing; check the camera, the count and the material's sides");
    return ExitCode::Done;
}

ExitCode checkCommand(const Options& options) {
    ExitCode code = ExitCode::Done;
    for (const std::string& file : options.files) {
        try {
            const PreparedScenario scenario(loadExperiment(file, options.settings), idealDevice());
            fmt::print("{}", printable(describeContent(scenario)));
        } catch (const InputError& error) {
            complain(error.what());
            code = ExitCode::BadInput;
        }
    }
    return code;
}

ExitCode devicesCommand(const Options& options) {
    std::vector<DeviceInfo> devices;
    for (Gpu& gpu : localGpus(programFolder(), false)) {
        checkMultiview(gpu);
        devices.push_back(gpu.info);
    }
    fmt::print("{}", options.json ? formatJson(devices) : formatTerminal(devices));
    return ExitCode::Done;
}

ExitCode initCommand(const Options& options) {
    const Path file = options.out.empty() ? "scenario.json" : options.out;
    if (std::filesystem::exists(file))
        throw InputError("{} exists already; name another file with --out", file.string());
    createFolder(file.parent_path());
    const auto [text, notes] = starterScenario({options.files.begin(), options.files.end()}, file);
    std::ranges::for_each(notes, complain);
    writeAtomically(file, text);
    fmt::print("Wrote {0}. Next: drawbench run {0}\n", printable(file.string()));
    // Kept even if this fails: a shader's missing texture or parameter is added in that file.
    [[maybe_unused]] const PreparedScenario checked(parseExperiment(text, file), idealDevice());
    return ExitCode::Done;
}

ExitCode keysCommand(const Options& options) {
    fmt::print("{}", options.json ? std::string(embeddedFiles().at("schema/scenario.schema.json")) : keyReference());
    return ExitCode::Done;
}

void complain(std::string_view message) {
    std::fflush(stdout);
    fmt::print(stderr, "{}\n", printable(message));
}

}  // namespace drawbench
