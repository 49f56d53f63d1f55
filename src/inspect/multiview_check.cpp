#include "inspect/multiview_check.h"

#include "base/log.h"
#include "inspect/captures.h"
#include "plan/prepared_scenario.h"

namespace drawbench {
namespace {

// A white wall that overfills both eyes, so its triangles are clipped.
constexpr const char* kWall = R"({
  "target": {"width": 8, "height": 8, "stereo": "multiview"},
  "camera": {"position": [0, 0, 0.2], "look_at": [0, 0, 0]},
  "path": "per-draw",
  "layers": {"wall": {"mesh": "quad", "material": {"shader": "unlit"}}}
})";

}  // namespace

void checkMultiview(Gpu& gpu) {
    if (!gpu.info.capabilities.multiview) return;
    const LoggedStep step("checking that multiview works");
    const PreparedScenario wall(parseExperiment(kWall, "multiview check"), gpu.info);
    againIfWorkerDies([&] {
        Worker worker(gpu);
        worker.load(0, wall.plan(0, View::Shaded).plan);
        gpu.info.capabilities.multiview = showsOnly(pictureOf(worker.capture({})), vec3(1));
    });
}

bool usesMultiview(const Experiment& experiment) {
    return std::ranges::any_of(experiment.variants, [](const Variant& variant) {
        return variant.scenario.target.stereo == Stereo::Multiview;
    });
}

}  // namespace drawbench
