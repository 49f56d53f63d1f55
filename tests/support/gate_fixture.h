#pragma once

#include "tests/support/workspace.h"

namespace drawbench {

// Runs scenarios and compares them with the real program, as a CI job with no GPU would.
class GateJob : public Workspace {
protected:
    void runInto(const std::string& out, const std::vector<std::string>& settings = {},
                 const std::string& scenario = "scene.json") const {
        std::vector<std::string> arguments{"run", scenario, "--time", "0.01", "--out", out, "--gpu", gpuName_};
        for (const std::string& setting : settings) arguments.insert(arguments.end(), {"--set", setting});
        const Outcome outcome = drawbench(arguments);
        ASSERT_EQ(outcome.code, 0) << outcome.err;
    }

    // Expects this exit code of `compare`, and returns its findings as JSON text.
    std::string compare(int code, std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), {"compare", "--json"});
        const Outcome outcome = drawbench(arguments);
        const std::string findings = Json::parse(outcome.out)["runs"][0]["gate"].dump();
        EXPECT_EQ(outcome.code, code) << findings;
        return findings;
    }

private:
    std::string gpuName_ = testGpu().info.name;
};

}  // namespace drawbench
