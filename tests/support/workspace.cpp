#include "tests/support/workspace.h"

#include <sys/wait.h>
#include <unistd.h>

#include <boost/algorithm/string/replace.hpp>
#include <cstdlib>

#include <fstream>
#include "base/error.h"
#include "devices/local.h"
#include "devices/process.h"
#include "inspect/multiview_check.h"
#include "protocol/shell.h"
#include "results/report_json.h"
#include "stats/difference.h"

namespace drawbench {

ScopedVariable::ScopedVariable(std::string name, const std::string& value) : name_(std::move(name)) {
    if (const char* before = std::getenv(name_.c_str())) before_ = before;
    setenv(name_.c_str(), value.c_str(), 1);
}

ScopedVariable::~ScopedVariable() {
    if (before_) {
        setenv(name_.c_str(), before_->c_str(), 1);
    } else {
        unsetenv(name_.c_str());
    }
}

// Some loaders order layers by where they find them, and others by this list.
Phone::Phone(const std::string& quirk)
    : path_("VK_LAYER_PATH", "/usr/share/vulkan/explicit_layer.d:" PHONE_LAYER_FOLDER),
      layers_("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation:VK_LAYER_DRAWBENCH_phone"),
      quirk_("DRAWBENCH_PHONE", quirk) {}

Workspace::Workspace() {
    std::string pattern = (std::filesystem::temp_directory_path() / "drawbench-test-XXXXXX").string();
    folder = mkdtemp(pattern.data());
}

Workspace::~Workspace() {
    if (HasFailure()) {
        std::printf("Files are kept in %s\n", folder.c_str());
    } else {
        std::error_code ignored;
        std::filesystem::remove_all(folder, ignored);
    }
}

void Workspace::write(const std::string& name, std::string_view bytes) const {
    std::filesystem::create_directories((folder / name).parent_path());
    std::ofstream(folder / name, std::ios::binary) << bytes;
}

void Workspace::write(const std::string& name, const Picture& picture) const {
    write(name, encodePng(picture));
}

Picture Workspace::readPng(const std::string& name) const {
    return decodePicture(readFile(folder / name));
}

Outcome Workspace::drawbench(const std::vector<std::string>& arguments) const {
    return start(arguments).outcome();
}

Workspace::Started Workspace::start(const std::vector<std::string>& arguments, const std::string& name) const {
    const Path out = folder / (name + "out.txt");
    const Path err = folder / (name + "err.txt");
    std::string command = "cd " + shellQuoted(folder.string()) + " && " + limits + " && exec " +
                          shellQuoted((programFolder() / "drawbench").string());
    for (const std::string& argument : arguments) command += " " + shellQuoted(argument);
    command += " >" + shellQuoted(out.string()) + " 2>" + shellQuoted(err.string());
    const int child = fork();
    if (child == 0) _exit(execl("/bin/sh", "sh", "-c", command.c_str(), nullptr));
    return {child, [=] {
                int status = 0;
                waitpid(child, &status, 0);
                return Outcome{WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), readFile(out),
                               readFile(err)};
            }};
}

bool eventually(const std::function<bool()>& condition) {
    for (int attempt = 0; attempt < 3000; ++attempt) {
        if (condition()) return true;
        usleep(20'000);
    }
    return false;
}

Json Workspace::run(const std::string& scenario, int expectedCode, const std::vector<std::string>& settings) const {
    write("scene.json", scenario);
    std::vector<std::string> arguments{"run",  "scene.json", "--json", "--validate", "--time",
                                       "0.01", "--out",      "out",    "--gpu",      testGpu().info.name};
    for (const std::string& setting : settings) arguments.insert(arguments.end(), {"--set", setting});
    const Outcome outcome = drawbench(arguments);
    EXPECT_EQ(outcome.code, expectedCode) << outcome.err;
    return Json::parse(outcome.out).at("runs").at(0);
}

Json jsonOfRun(const drawbench::Run& run) {
    return jsonOf(Report{.runs = {run}})["runs"][0];
}

Experiment Workspace::parse(const std::string& scenario, const std::vector<std::string>& settings) const {
    return parseExperiment(scenario, folder / "scene.json", settings);
}

std::string Workspace::errorOf(const std::string& scenario, const std::vector<std::string>& settings) const {
    try {
        const PreparedScenario prepared(parse(scenario, settings), idealDevice());
    } catch (const InputError& error) {
        return boost::replace_all_copy(std::string(error.what()), folder.string() + "/", "");
    }
    return "no error";
}

std::vector<Inspection> Workspace::inspectAll(const std::string& scenario,
                                              const std::vector<std::string>& settings) const {
    Gpu gpu = testGpu();
    const Experiment experiment = parse(scenario, settings);
    // A test that names multiview gets it, and keeps to triangles that need no clipping.
    if (experiment.variants[0].scenario.target.anyStereo) checkMultiview(gpu);
    const PreparedScenario prepared(experiment, gpu.info);
    const Inspections all = inspect(gpu, prepared, [](double) {});
    std::vector<Inspection> inspections;
    for (std::size_t index = 0; index < all.variants.size(); ++index) {
        if (const auto* failure = std::get_if<Failure>(&all.variants[index])) throwFailure(*failure);
        inspections.push_back(*all.of(index));
        write(fmt::format("variant{}.png", index), *inspections.back().pictures[0]);
    }
    return inspections;
}

Inspection Workspace::inspectOne(const std::string& scenario, const std::vector<std::string>& settings) const {
    return inspectAll(scenario, settings).at(0);
}

Gpu testGpu() {
    const std::vector<Gpu> gpus = localGpus(programFolder(), true);
    return *std::ranges::max_element(gpus, {}, [](const Gpu& gpu) { return gpu.info.type; });
}

std::string wall(const std::string& setting) {
    return "layers.wall.material." + setting;
}

glm::ivec3 colorAt(const Inspection& inspection, int x, int y) {
    return {inspection.pictures[0]->at(x, y)};
}

testing::AssertionResult isNear(glm::ivec3 color, glm::ivec3 expected, int tolerance) {
    if (all(lessThanEqual(abs(color - expected), glm::ivec3(tolerance)))) return testing::AssertionSuccess();
    return testing::AssertionFailure() << fmt::format("the colour is {}, {}, {}", color.r, color.g, color.b);
}

void expectSamePictures(const std::vector<Inspection>& variants) {
    ASSERT_GT(variants.size(), 1U);
    for (std::size_t index = 0; index < variants.size(); ++index) {
        EXPECT_FALSE(variants[index].empty) << "variant " << index;
        // Each path may check a frame of its own too, the one in which it draws the most triangles.
        std::size_t shared = 0;
        for (std::size_t first = 0; first < variants[0].frames.size(); ++first) {
            const std::vector<uint>& frames = variants[index].frames;
            const auto same = std::ranges::find(frames, variants[0].frames[first]);
            if (same == frames.end()) continue;
            ++shared;
            EXPECT_LE(shareDiffering(*variants[index].pictures.at(same - frames.begin()), *variants[0].pictures[first]),
                      0.001)
                << "variant " << index << ", frame " << *same;
        }
        EXPECT_GE(shared, std::max<std::size_t>(variants[0].frames.size(), 2) - 1) << "variant " << index;
    }
}

}  // namespace drawbench
