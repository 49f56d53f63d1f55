#include "inspect/work_counter.h"

#include "base/log.h"
#include "plan/traffic_model.h"
#include "plan/work_plans.h"

namespace drawbench {

ExecutedWork countWork(Worker& worker, const PlannedVariant& timed, Library& library, const std::vector<uint>& frames,
                       const std::vector<Captured>& captures) {
    const LoggedStep step("counting the work of the shaders");
    ExecutedWork work;
    const auto talliesOf = [&](const TallyOwner& owner) -> std::vector<Tally>& {
        return work[owner.material].stages.try_emplace(owner.stage, frames.size()).first->second;
    };
    const auto run = [&](const WorkPlan& counting) {
        worker.load(0, counting.plan);
        for (std::size_t frame = 0; frame < frames.size(); ++frame) {
            const Captured captured = worker.capture({.frame = frames[frame], .readback = Readback::Nothing});
            for (std::size_t tally = 0; tally < counting.owners.size(); ++tally)
                talliesOf(counting.owners[tally])[frame] += captured.tallies.at(tally);
        }
    };
    run(planFragmentWork(timed, library));
    if (const auto culling = planComputeWork(timed, library)) run(*culling);
    if (const auto branching = planVertexWork(timed, library)) run(*branching);

    const std::vector<std::optional<Tally>> fixed = fixedVertexWork(timed.plan);
    for (std::size_t index = 0; index < fixed.size(); ++index) {
        const BucketPlan& bucket = timed.plan.buckets[index];
        work[bucket.name].layer = timed.origins[index].layer;
        work[bucket.name].bytesPerFragment = texelBytes(bucket) + blendingBytes(bucket);
        for (std::size_t frame = 0; frame < frames.size(); ++frame) {
            const std::uint64_t copies = captures[frame].indicesDrawn.at(index) / bucket.mesh->indices.size();
            talliesOf({bucket.name, WorkStage::Vertex})[frame] += fixed[index].value_or(Tally{}) * copies;
        }
    }
    return work;
}

}  // namespace drawbench
