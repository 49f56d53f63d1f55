#include "tests/support/gate_fixture.h"
#include "tests/support/random_project.h"

namespace drawbench {
namespace {

// Ten levels get 200 harmful edits and 50 harmless ones in all.
constexpr unsigned kLevels = 10;
constexpr int kHarmfulEdits = 20;
constexpr int kHarmlessEdits = 5;

class RandomChanges : public GateJob, public testing::WithParamInterface<unsigned> {
protected:
    void checkOutAndRun(const std::string& name, const Project& project) const {
        write(name + "/scene.json", project.scenario.dump(1));
        for (const auto& [file, bytes] : project.files) write((Path(name) / file).string(), bytes);
        runInto(name + "/out", {}, name + "/scene.json");
    }
};

TEST_P(RandomChanges, EveryHarmfulOneFailsAndEveryHarmlessOnePasses) {
    Dice dice(GetParam());
    const Project level = randomProject(dice);
    checkOutAndRun("main", level);
    for (int edit = 0; edit < kHarmfulEdits + kHarmlessEdits; ++edit) {
        const bool harms = edit < kHarmfulEdits;
        const std::string branch = fmt::format("branch{}", edit);
        Project changed = level;
        SCOPED_TRACE(branch + ": " + (harms ? doHarm(changed, dice) : doNoHarm(changed, dice)));
        checkOutAndRun(branch, changed);
        // Times are left out, so that the verdict rests on counts and pictures alone.
        compare(harms ? 1 : 0, {"main/out", branch + "/out", "--gate", "none"});
    }
}

INSTANTIATE_TEST_SUITE_P(Levels, RandomChanges, testing::Range(1U, kLevels + 1));

}  // namespace

}  // namespace drawbench
