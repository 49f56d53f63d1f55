// The command line: every command with its options and its help, and the exit code.
#include <CLI/CLI.hpp>

#include "base/error.h"
#include "base/log.h"
#include "base/text.h"
#include "cli/commands.h"
#include "inspect/views.h"
#include "report/formats.h"

#include <ranges>

namespace drawbench {
namespace {

// No option takes longer than a day.
constexpr int kMostSeconds = 86400;

using Command = ExitCode (*)(const Options&);

class CommandLine {
public:
    CommandLine() {
        app_.set_version_flag("--version", "drawbench " DRAWBENCH_RELEASE);
        app_.footer("Start with: drawbench run cubes\nShipped scenarios: " + join(shippedScenarios(), ", ") +
                    "\nExit codes: 0 done, 1 a check failed, 2 bad input, 3 a device or run failed, 4 undecided");
        app_.require_subcommand(0, 1);
        addVerbose(app_);

        addRun();
        addSearches();
        addReporting();
        addDrawing();
        addHousekeeping();
    }

    ExitCode execute(int argc, char** argv) {
        try {
            app_.parse(argc, argv);
        } catch (const CLI::ParseError& error) {
            return app_.exit(error) == 0 ? ExitCode::Done : ExitCode::BadInput;
        }
        if (options_.verbose) showLogOnStandardError();
        logLine("drawbench " DRAWBENCH_RELEASE ": {}", join({argv + 1, argv + argc}, " "));
        if (options_.seconds && !(*options_.seconds > 0 && *options_.seconds <= kMostSeconds))
            throw InputError("--time: give seconds, more than 0 and at most {}", kMostSeconds);
        if (command_ != nullptr) return command_(options_);
        tellUser(app_.help());
        return ExitCode::BadInput;
    }

private:
    void addRun() {
        CLI::App& run = add(runCommand, "run", "Measure and compare a scenario's variants",
                            "drawbench run cubes --set layers.cubes.count=50000 --time 10");
        addScenarios(run);
        addMeasuring(run, "Seconds to measure each scenario for, at most; 20 by default");
        run.add_option("--sustain", options_.sustainSeconds,
                       "Then draw each variant at the display's rate for this many seconds")
            ->check(CLI::Range(1, kMostSeconds));
        run.add_flag("--diagnose", options_.diagnose, "Find by experiment what limits each variant");
        CLI::Option* against =
            run.add_option("--against", options_.against, "An older version of the scenario: fail if this one is worse")
                ->type_name("SCENARIO");
        run.add_option("--shard", options_.shard, "Run only this share of the variants")
            ->type_name("I/N")
            ->excludes(against);
        for (CLI::Option* option : addGate(run, "by default measure.margin")) option->needs(against);

        CLI::App& reproduce =
            add(reproduceCommand, "reproduce", "Lay the published tables and claims beside this device's results",
                "drawbench reproduce t1 t3 c7");
        reproduce.add_option("claims", options_.files, "t1 to t3 and c1 to c21; by default all");
        addSettings(reproduce);
        addMeasuring(reproduce, "Seconds to measure them all for, at most; 20, and 3 for each, by default");
    }

    void addSearches() {
        CLI::App& tune = add(tuneCommand, "tune", "Find the fastest settings within a quality limit",
                             "drawbench tune forest --out tuned");
        addScenarios(tune)->expected(1);
        addMeasuring(tune, "Seconds for it all, roughly; 90 by default");
        tune.add_option("--variant", options_.variant, "Where to start; by default the baseline");
        CLI::Option* flip =
            tune.add_option("--max-flip", options_.mostFlip, "The most FLIP error against the scenario as written")
                ->check(CLI::Range(0.0, 1.0))
                ->capture_default_str();
        tune.add_option("--match", options_.match,
                        "Allow as much error as this variant has against the supersampled reference")
            ->excludes(flip);

        CLI::App& capacity = add(capacityCommand, "capacity", "Find how many instances fit a frame budget",
                                 "drawbench capacity forest --fps 72 --layer trees");
        addScenarios(capacity)->expected(1);
        addMeasuring(capacity, "Each confirmation takes up to a quarter of this many seconds; 20 by default");
        capacity.add_option("--fps", options_.fps, "By default the target's refresh rate")
            ->check(CLI::Range(0.1, 100000.0));
        capacity.add_option("--layer", options_.layer, "The one to fill; by default the one with the most instances");
    }

    void addReporting() {
        CLI::App& compare = add(compareCommand, "compare", "Fail if a report is worse than an earlier one",
                                "drawbench compare main/report.json branch/report.json --out gate.json");
        compare.add_option("reports", options_.files, "BASE and NEW")->expected(2)->required();
        addGate(compare, "by default 0.05, for drift between runs");
        compare.add_option("--out", options_.out, "Save NEW with the findings, for `report`");
        compare.add_flag("--json", options_.json, "Print that instead of the table");

        CLI::App& report = add(reportCommand, "report", "Turn reports into one page or export",
                               "drawbench report */report.json --format html --out all.html");
        report.add_option("reports", options_.files, "report.json files, or their folders")->required();
        std::vector<std::string> names;
        for (const auto& [name, format] : formats()) names.push_back(name);
        report.add_option("--format", options_.format, "What to write")->check(CLI::IsMember(names))->required();
        report.add_option("--out", options_.out, "The file to write; by default standard output");
    }

    void addDrawing() {
        CLI::App& render = add(renderCommand, "render", "Draw one frame to a PNG",
                               "drawbench render forest --view overdraw --out overdraw.png");
        addScenarios(render)->expected(1);
        addGpu(render);
        render.add_option("--out", options_.out, "The PNG file")->required();
        render.add_option("--variant", options_.variant, "By default the baseline");
        addView(render);
        render.add_option("--frame", options_.frame, "The camera's frame number")->capture_default_str();
        render
            .add_option("--capture", options_.capture,
                        "Also save a RenderDoc capture to this file, when run under RenderDoc")
            ->excludes("--adb");

        CLI::App& meshes = add(exportCommand, "export", "Write the trimmed and simplified meshes as glTF",
                               "drawbench export tuned/tuned.json --out meshes");
        addScenarios(meshes)->expected(1);
        meshes.add_option("--out", options_.out, "The folder")->required();
        meshes.add_option("--variant", options_.variant, "By default the baseline");
    }

    void addHousekeeping() {
        addScenarios(add(checkCommand, "check", "Validate scenarios and their files, with no GPU",
                         "drawbench check forest.json"));
        add(devicesCommand, "devices", "List GPUs and adb devices, and what each can measure", "drawbench devices")
            .add_flag("--json", options_.json, "Print JSON");

        addAdb(
            add(cleanCommand, "clean", "Remove drawbench's folder from Android devices", "drawbench clean --adb all"));

        CLI::App& init =
            add(initCommand, "init", "Write a starter scenario around your files", "drawbench init oak.glb leaf.frag");
        init.add_option("files", options_.files, "Models, leaf textures and fragment shaders")
            ->check(CLI::ExistingFile);
        init.add_option("--out", options_.out, "The file to write; by default scenario.json");

        add(keysCommand, "keys", "List every scenario key", "drawbench keys --json > scenario.schema.json")
            .add_flag("--json", options_.json, "Print the JSON Schema, for editors");
    }

    void addMeasuring(CLI::App& command, const char* timeHelp) {
        addGpu(command);
        command.add_option("--out", options_.out,
                           "Folder for the report and its pictures; by default a new one under results/");
        command.add_option("--time", options_.seconds, timeHelp);
        command
            .add_option("--cool-down", options_.coolDownSeconds, "The longest wait for a throttled device, in seconds")
            ->check(CLI::Range(0, kMostSeconds))
            ->capture_default_str();
        command.add_flag("--json", options_.json, "Print the report instead of the tables");
    }

    std::vector<CLI::Option*> addGate(CLI::App& command, const std::string& marginDefault) {
        return {
            addGatedTimes(command),
            command
                .add_option("--margin", options_.margin, "How much a time may grow, as a fraction; " + marginDefault)
                ->check(CLI::Range(0.0, 1.0)),
            command
                .add_option("--tolerance", options_.gate.tolerance, "How much an exact metric may grow, as a fraction")
                ->check(CLI::Range(0.0, 1.0))
                ->capture_default_str(),
            addRepeatable(command, "--accept", options_.gate.accepted,
                          "An intended change: pictures, a metric or a variant; repeatable")};
    }

    void addView(CLI::App& command) {
        std::vector<std::string> names;
        for (const auto& [name, view] : namedViews()) names.push_back(name);
        const auto choose = [this](const std::string& chosen) {
            options_.view = std::ranges::find(namedViews(), chosen, &std::pair<std::string, View>::first)->second;
        };
        command.add_option_function<std::string>("--view", choose, "What to show")
            ->check(CLI::IsMember(names))
            ->default_str(names[0]);
    }

    CLI::Option* addGatedTimes(CLI::App& command) {
        const auto namesOfTimings = [](const auto& timings) {
            return timings | std::views::transform([](Timing timing) { return nameOf(timing); }) |
                   std::ranges::to<std::vector<std::string>>();
        };
        std::vector<std::string> choices = namesOfTimings(kTimings);
        choices.emplace_back("none");
        const auto choose = [this](const std::vector<std::string>& chosen) {
            options_.gate.times.clear();
            std::ranges::copy_if(kTimings, std::back_inserter(options_.gate.times),
                                 [&](Timing timing) { return std::ranges::count(chosen, nameOf(timing)) > 0; });
        };
        return command.add_option_function<std::vector<std::string>>("--gate", choose, "The times to judge")
            ->delimiter(',')
            ->allow_extra_args(false)
            ->check(CLI::IsMember(choices))
            ->default_str("[" + join(namesOfTimings(options_.gate.times), ",") + "]");
    }

    // The values are taken one by one, because CLI11 would read a bracketed value as a list.
    static CLI::Option* addRepeatable(CLI::App& command, const char* name, std::vector<std::string>& values,
                                      const char* help) {
        return command
            .add_option_function<std::string>(
                name, [&values](const std::string& value) { values.push_back(value); }, help)
            ->trigger_on_parse();
    }

    void addSettings(CLI::App& command) {
        addRepeatable(command, "--set", options_.settings, "Patch a key before the variants apply; repeatable")
            ->type_name("KEY=VALUE");
    }

    CLI::App& add(Command command, const char* name, const char* purpose, const std::string& example) {
        CLI::App& added = *app_.add_subcommand(name, purpose)->footer("Example: " + example);
        added.callback([this, command] { command_ = command; });
        addVerbose(added);
        return added;
    }

    void addVerbose(CLI::App& command) {
        command.add_flag("--verbose", options_.verbose,
                         "Show the log on standard error: each step, and the worker's messages");
    }

    CLI::Option* addScenarios(CLI::App& command) {
        addSettings(command);
        return command.add_option("scenario", options_.files, "A JSON file, or the name of a shipped scenario")
            ->required();
    }

    CLI::Option* addAdb(CLI::App& command) {
        return command
            .add_option_function<std::string>(
                "--adb", [this](const std::string& selector) { options_.adb = selector; },
                "Use a phone or headset; alone, the only one or ANDROID_SERIAL")
            ->expected(0, 1)
            ->type_name("[SERIAL|all]");
    }

    void addGpu(CLI::App& command) {
        CLI::Option* adb = addAdb(command);
        command
            .add_flag("--fixed-clocks", options_.fixedClocks,
                      "Fixed-performance mode, or on a Quest level 3 and staying awake")
            ->needs(adb);
        command
            .add_flag("--enable-counters", options_.enableCounters, "Turn on Adreno's bandwidth counters for this job")
            ->needs(adb);
        command.add_option("--gpu-level", options_.gpuLevel, "A Quest's GPU level")
            ->check(CLI::Range(0, 9))
            ->needs(adb);
        command.add_option("--cpu-level", options_.cpuLevel, "A Quest's CPU level")
            ->check(CLI::Range(0, 9))
            ->needs(adb);
        command.add_option("--gpu", options_.gpu, "An index from `devices`, or a part of a name")
            ->type_name("INDEX|NAME");
        command.add_flag("--validate", options_.validate,
                         "Run under the Vulkan validation layer, and fail on an error");
    }

    CLI::App app_{"Finds which way of drawing a scene is faster on this device, and what it does to the picture.",
                  "drawbench"};
    Options options_;
    Command command_ = nullptr;
};

}  // namespace
}  // namespace drawbench

int main(int argc, char** argv) {
    using namespace drawbench;
    const ExitCode ofCommand = exitCodeOfAttempt([&] { return CommandLine().execute(argc, argv); });
    const ExitCode ofPrinting = exitCodeOfAttempt([] {
        requireResultsPrinted();
        return ExitCode::Done;
    });
    return static_cast<int>(worseOf(ofCommand, ofPrinting));
}
