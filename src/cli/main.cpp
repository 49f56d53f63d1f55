#include <CLI/CLI.hpp>

#include "analysis/views.h"
#include "base/error.h"
#include "base/text.h"
#include "cli/commands.h"

namespace drawbench {
namespace {

using Command = ExitCode (*)(const Options&);

class CommandLine {
public:
    CommandLine() {
        app_.set_version_flag("--version", "drawbench " DRAWBENCH_RELEASE);
        app_.footer("Start with: drawbench run cubes\nShipped scenarios: " + join(shippedScenarios(), ", ") +
                    "\nExit codes: 0 done, 1 a check failed, 2 bad input, 3 a device or run failed, 4 undecided");
        app_.require_subcommand(0, 1);

        CLI::App& run = add(runCommand, "run", "Measure and compare a scenario's variants",
                            "drawbench run cubes --set layers.cubes.count=50000 --time 10");
        addScenarios(run);
        addGpu(run);
        run.add_option("--out", options_.out,
                       "Folder for report.json and the pictures; by default a new one under results/");
        run.add_option("--time", options_.seconds, "Seconds to measure each scenario for, at most")
            ->capture_default_str();
        run.add_option("--sustain", options_.sustainSeconds,
                       "Then draw each variant at the display's rate for this many seconds")
            ->check(CLI::Range(1, 86400));
        run.add_option("--cool-down", options_.coolDownSeconds, "The longest wait for a throttled device, in seconds")
            ->check(CLI::Range(0, 86400))
            ->capture_default_str();
        run.add_flag("--json", options_.json, "Print the report instead of the tables");

        CLI::App& render = add(renderCommand, "render", "Draw one frame to a PNG",
                               "drawbench render forest --view overdraw --out overdraw.png");
        addScenarios(render)->expected(1);
        addGpu(render);
        render.add_option("--out", options_.out, "The PNG file")->required();
        render.add_option("--variant", options_.variant, "By default the baseline");
        render.add_option("--view", options_.view, "What to show")
            ->check(CLI::IsMember(viewNames()))
            ->capture_default_str();
        render.add_option("--frame", options_.frame, "The camera's frame number")->capture_default_str();
        render
            .add_option("--capture", options_.capture,
                        "Also save a RenderDoc capture to this file, when run under RenderDoc")
            ->excludes("--adb");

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

    ExitCode execute(int argc, char** argv) {
        try {
            app_.parse(argc, argv);
        } catch (const CLI::ParseError& error) {
            return app_.exit(error) == 0 ? ExitCode::Done : ExitCode::BadInput;
        }
        if (!(options_.seconds > 0 && options_.seconds <= 86400))
            throw InputError("--time: give seconds, more than 0 and at most 86400");
        if (command_ != nullptr) return command_(options_);
        complain(app_.help());
        return ExitCode::BadInput;
    }

private:
    CLI::App& add(Command command, const char* name, const char* purpose, const std::string& example) {
        return *app_.add_subcommand(name, purpose)->footer("Example: " + example)->callback([this, command] {
            command_ = command;
        });
    }

    CLI::Option* addScenarios(CLI::App& command) {
        // Taken one by one, because CLI11 would read a bracketed value as a list.
        command
            .add_option_function<std::string>(
                "--set", [this](const std::string& setting) { options_.settings.push_back(setting); },
                "Patch a key before the variants apply; repeatable")
            ->type_name("KEY=VALUE")
            ->trigger_on_parse();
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

ExitCode guardedMain(int argc, char** argv) {
    try {
        return CommandLine().execute(argc, argv);
    } catch (const InputError& error) {
        complain(error.what());
        return ExitCode::BadInput;
    } catch (const std::bad_alloc&) {
        complain("out of memory");
    } catch (const std::exception& error) {
        complain(error.what());
    }
    return ExitCode::RunFailed;
}

}  // namespace
}  // namespace drawbench

int main(int argc, char** argv) {
    return static_cast<int>(drawbench::guardedMain(argc, argv));
}
