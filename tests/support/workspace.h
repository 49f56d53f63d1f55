#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "inspect/inspection.h"
#include "results/report.h"

namespace drawbench {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;

// Sets an environment variable, for workers too, until the end of the scope.
class ScopedVariable {
public:
    ScopedVariable(std::string name, const std::string& value);
    ScopedVariable(const ScopedVariable&) = delete;
    ScopedVariable& operator=(const ScopedVariable&) = delete;
    ~ScopedVariable();

private:
    std::string name_;
    std::optional<std::string> before_;
};

// Puts the phone-imitating layer, with a quirk from its source, under the validation layer.
class Phone {
public:
    explicit Phone(const std::string& quirk = "");

private:
    ScopedVariable path_;
    ScopedVariable layers_;
    ScopedVariable quirk_;
};

struct Outcome {
    int code = 0;
    std::string out;
    std::string err;
};

// A fresh folder to write scenarios and files in. It is kept, with the pictures rendered, when the test fails.
class Workspace : public testing::Test {
protected:
    Workspace();
    ~Workspace() override;

    void write(const std::string& name, std::string_view bytes) const;
    void write(const std::string& name, const Picture& picture) const;
    Picture readPng(const std::string& name) const;

    // The real program, in this folder.
    Outcome drawbench(const std::vector<std::string>& arguments) const;
    // The same without waiting. `name` tells its output files apart.
    struct Started {
        int processId;
        std::function<Outcome()> outcome;
    };
    Started start(const std::vector<std::string>& arguments, const std::string& name = "std") const;
    // `run` on this text, validated and as brief as can be. Returns the report's one run.
    Json run(const std::string& scenario, int expectedCode = 0, const std::vector<std::string>& settings = {}) const;

    Experiment parse(const std::string& scenario, const std::vector<std::string>& settings = {}) const;
    // The message of the InputError that checking this scenario gives, with the folder's name removed.
    std::string errorOf(const std::string& scenario, const std::vector<std::string>& settings = {}) const;
    // Renders every variant under validation, and fails the test if one does not run.
    std::vector<Inspection> inspectAll(const std::string& scenario,
                                       const std::vector<std::string>& settings = {}) const;
    Inspection inspectOne(const std::string& scenario, const std::vector<std::string>& settings = {}) const;

    Path folder;
    // Shell commands that run before the program, such as ulimit.
    std::string limits = "true";

private:
    // Tests keep away from this machine's own adb server and phones.
    ScopedVariable adb_{"ADB", std::getenv("DRAWBENCH_LAB") != nullptr ? "adb" : "no-adb"};
};

// The run as report.json holds it.
Json jsonOfRun(const Run& run);

// Waits up to a minute for something that another process does.
bool eventually(const std::function<bool()>& condition);

// With validation on. A software device is preferred, so that pictures do not depend on the machine.
Gpu testGpu();

inline constexpr const char* kAllPaths = R"(sweep.path=["per-draw", "instanced", "merged", "indirect"])";

// A white, unlit quad that exactly fills a 64x64 target on black.
inline constexpr const char* kWall = R"({
  "target": {"width": 64, "height": 64},
  "camera": {"position": [0, 0, 0.5], "look_at": [0, 0, 0], "fov": 90, "far": 10},
  "environment": {"sky": [0, 0, 0], "sun_direction": [0, 0, 1], "sun_color": [1, 1, 1], "ambient": 0},
  "measure": {"quality": false},
  "layers": {"wall": {"mesh": "quad", "material": {"shader": "unlit", "compression": "none"}}}
})";

// "layers.wall.material." and this.
std::string wall(const std::string& setting);

glm::ivec3 colorAt(const Inspection& inspection, int x = 32, int y = 32);
testing::AssertionResult isNear(glm::ivec3 color, glm::ivec3 expected, int tolerance = 1);
// Every variant's pictures match the first one's, and show something.
void expectSamePictures(const std::vector<Inspection>& variants);

template <class Paint>
Picture paint(int width, int height, const Paint& colorOf) {
    Picture picture(width, height);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) picture.at(x, y) = colorOf(x, y);
    }
    return picture;
}

}  // namespace drawbench
