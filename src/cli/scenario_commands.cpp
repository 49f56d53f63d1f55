// The commands that take a scenario or make one, and measure nothing: render, check, init, export and keys.
#include <nlohmann/json.hpp>

#include "base/embedded.h"
#include "base/error.h"
#include "base/output_files.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/report_folder.h"
#include "inspect/views.h"
#include "report/terminal_format.h"
#include "scenario/key_reference.h"
#include "workflows/check.h"
#include "workflows/export.h"
#include "workflows/init.h"

namespace drawbench {
namespace {

// A command that loads only one variant must still leave the others' files alone. Any text may be a file's name.
void noteNamedFiles(const Experiment& experiment) {
    std::set<Path> files;
    for (const Variant& variant : experiment.variants) {
        for (const Json& value : variant.written->flatten()) {
            if (value.is_string()) files.insert(resolvePath(variant.scenario.folder, value.get<std::string>()));
        }
    }
    std::ranges::for_each(files, noteInput);
}

void render(const Options& options, const DeviceJob& job) {
    const Experiment& experiment = job.experiments[0];
    const std::size_t variant = findVariant(experiment, options.variant);
    const PreparedScenario scenario(experiment, job.gpu.info, variant);
    Path file = options.out;
    if (!job.alone) file.replace_extension().concat("-" + fileStem(job.gpu.info.android.serial) + ".png");
    noteNamedFiles(experiment);
    requireReplaceable(file);
    requireReplaceable(options.capture);
    const std::string capture = options.capture.empty() ? "" : std::filesystem::absolute(options.capture).string();
    const RenderedView rendered = againIfWorkerDies(
        [&] { return renderView(job.gpu, scenario, {variant, options.view, options.frame, capture}); });
    createFolder(file.parent_path());
    writeOutput(file, signedPng(encodePng(rendered.picture)));
    for (const std::string& note : experiment.notes) tellUser(note);
    for (const std::string& note : scenario.library().notes()) tellUser(note);
    if (const PlannedVariant* planned = scenario.planned(variant)) std::ranges::for_each(planned->notes, tellUser);
    if (rendered.empty) tellUser("the frame shows nothing; check the camera, the count and the material's sides");
}

}  // namespace

ExitCode renderCommand(const Options& options) {
    if (options.out != "/dev/null" && extensionOf(options.out) != ".png")
        throw InputError("--out {}: pictures are PNG; name a .png file", options.out);
    const auto failures = onEachDevice(options, [&](const DeviceJob& job) { render(options, job); });
    return failures.empty() ? ExitCode::Done : ExitCode::RunFailed;
}

ExitCode checkCommand(const Options& options) {
    ExitCode code = ExitCode::Done;
    for (const std::string& file : options.files) {
        try {
            const PreparedScenario scenario(loadExperiment(file, options.settings), idealDevice());
            printResult(formatCheck(checkScenario(scenario)));
        } catch (const InputError& error) {
            tellUser(error.what());
            code = ExitCode::BadInput;
        }
    }
    return code;
}

ExitCode initCommand(const Options& options) {
    const Path file = options.out.empty() ? "scenario.json" : options.out;
    if (std::filesystem::exists(file))
        throw InputError("{} exists already; name another file with --out", file.string());
    createFolder(file.parent_path());
    const auto [text, notes] = starterScenario({options.files.begin(), options.files.end()}, file);
    std::ranges::for_each(notes, tellUser);
    writeOutput(file, text);
    printResult(fmt::format("Wrote {0}. Next: drawbench run {0}\n", printable(file.string())));
    // The file is kept even if this check fails, because that is where a shader's missing texture or parameter is
    // added.
    [[maybe_unused]] const PreparedScenario checked(parseExperiment(text, file), idealDevice());
    return ExitCode::Done;
}

ExitCode exportCommand(const Options& options) {
    const Experiment experiment = loadExperiment(options.files[0], options.settings);
    Library library;
    const Scene scene = at(experiment.file, [&] {
        return buildScene(experiment.variants[findVariant(experiment, options.variant)].scenario, library);
    });
    const std::vector<ExportedMesh> meshes = exportMeshes(scene, library);
    noteNamedFiles(experiment);
    // Either all the files are written or none is.
    for (const ExportedMesh& mesh : meshes) requireReplaceable(Path(options.out) / mesh.fileName);
    createFolder(options.out);
    for (const ExportedMesh& mesh : meshes) {
        const Path file = Path(options.out) / mesh.fileName;
        writeOutput(file, mesh.glb);
        printResult(printable(file.string()) + "\n");
    }
    return ExitCode::Done;
}

ExitCode keysCommand(const Options& options) {
    printResult(options.json ? std::string(embeddedFiles().at("schema/scenario.schema.json")) : keyReference());
    return ExitCode::Done;
}

}  // namespace drawbench
