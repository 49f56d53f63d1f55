#include "cli/commands.h"

#include "analysis/content_summary.h"
#include "analysis/starter.h"
#include "analysis/views.h"
#include "base/embedded.h"
#include "base/error.h"
#include "base/text.h"
#include "cli/report_folder.h"
#include "content/gltf/export.h"
#include "content/scene.h"
#include "scenario/key_reference.h"

namespace drawbench {
namespace {

void render(const Options& options, const DeviceJob& job) {
    const Experiment& experiment = job.experiments[0];
    const std::size_t variant = findVariant(experiment, options.variant);
    const PreparedScenario scenario(experiment, job.gpu.info, variant);
    const std::string capture = options.capture.empty() ? "" : std::filesystem::absolute(options.capture).string();
    const RenderedView rendered = renderView(job.gpu, scenario, {variant, options.view, options.frame, capture});
    Path file = options.out;
    if (!job.alone) file.replace_extension().concat("-" + fileStem(job.gpu.info.android.serial) + ".png");
    createFolder(file.parent_path());
    writeAtomically(file, encodePng(rendered.picture));
    for (const std::string& note : experiment.notes) complain(note);
    for (const std::string& note : scenario.library().notes()) complain(note);
    if (const PlannedVariant* planned = scenario.planned(variant)) std::ranges::for_each(planned->notes, complain);
    if (rendered.empty) complain("the frame shows nothing; check the camera, the count and the material's sides");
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
            fmt::print("{}", printable(describeContent(scenario)));
        } catch (const InputError& error) {
            complain(error.what());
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
    std::ranges::for_each(notes, complain);
    writeAtomically(file, text);
    fmt::print("Wrote {0}. Next: drawbench run {0}\n", printable(file.string()));
    // Kept even if this fails: a shader's missing texture or parameter is added in that file.
    [[maybe_unused]] const PreparedScenario checked(parseExperiment(text, file), idealDevice());
    return ExitCode::Done;
}

ExitCode exportCommand(const Options& options) {
    const Experiment experiment = loadExperiment(options.files[0], options.settings);
    Library library;
    const Scene scene = at(experiment.file, [&] {
        return buildScene(experiment.variants[findVariant(experiment, options.variant)].scenario, library);
    });
    createFolder(options.out);
    std::map<std::string, int> uses;
    for (const SceneItem& item : scene.items) {
        for (std::size_t lod = 0; lod < item.lods.size(); ++lod) {
            // A billboard has no shape until its shader turns it.
            if (item.layer->lods[lod].billboard || item.lods[lod].parts.empty()) continue;
            const std::string stem = fileStem(fmt::format("{}-lod{}", item.name, lod));
            const int use = ++uses[stem];
            const Path file = Path(options.out) / (use == 1 ? stem + ".glb" : fmt::format("{}.{}.glb", stem, use));
            writeAtomically(
                file, exportGlb(item.lods[lod], [&](const TextureSource& source) { return library.picture(source); }));
            fmt::print("{}\n", printable(file.string()));
        }
    }
    return ExitCode::Done;
}

ExitCode keysCommand(const Options& options) {
    fmt::print("{}", options.json ? std::string(embeddedFiles().at("schema/scenario.schema.json")) : keyReference());
    return ExitCode::Done;
}

}  // namespace drawbench
