#include "plan/work_plans.h"

#include <span>

namespace drawbench {
namespace {

uint tallyFor(const TallyOwner& owner, WorkPlan& work) {
    const auto place = std::ranges::find(work.owners, owner) - work.owners.begin();
    if (place == std::ssize(work.owners)) work.owners.push_back(owner);
    work.plan.tallyCount = static_cast<uint>(work.owners.size());
    return static_cast<uint>(place);
}

// The timed plan with no buckets yet.
WorkPlan emptied(const Plan& timed) {
    WorkPlan work{timed};
    work.plan.buckets.clear();
    // Drivers differ in how coarsely they shade, and some stop foveating for a shader that writes to memory.
    work.plan.target.foveation = 0;
    return work;
}

// The bucket's tests, with nothing written.
PipelineState onlyTesting(PipelineState state) {
    state.blend = Blend::NoColor;
    state.depthWrite = state.alphaToCoverage = false;
    state.stencil =
        state.stencil == StencilUse::Skip || state.stencil == StencilUse::Once ? StencilUse::Skip : StencilUse::Off;
    return state;
}

void instrumentCompute(Library& library, WorkPlan& work) {
    Plan& plan = work.plan;
    const auto instrument = [&](ShaderRef& shader) {
        if (!shader) return;
        shader = library.tallyingShader(shader, kComputeTally);
        plan.computeTally = tallyFor({kCullingWork, WorkStage::Compute}, work);
    };
    instrument(plan.resetLists);
    for (GroupPlan& group : plan.groups) {
        for (ShaderRef* shader :
             {&group.shaders.cells, &group.shaders.firstPass, &group.shaders.instances, &group.shaders.sort})
            instrument(*shader);
    }
    if (!plan.pyramid) return;
    instrument(plan.pyramid->fromDepth);
    instrument(plan.pyramid->fromLevels);
}

// Each vertex that some triangle uses, once.
std::vector<uint> usedVertices(const Mesh& mesh) {
    std::vector<bool> used(mesh.vertices.size());
    for (const uint index : mesh.indices) used[index] = true;
    std::vector<uint> vertices;
    for (uint index = 0; index < used.size(); ++index) {
        if (used[index]) vertices.push_back(index);
    }
    return vertices;
}

}  // namespace

WorkPlan planFragmentWork(const PlannedVariant& timed, Library& library) {
    WorkPlan work = emptied(timed.plan);
    Plan& plan = work.plan;
    const std::span buckets(timed.plan.buckets);
    for (std::size_t first = 0, end = 0; first < buckets.size(); first = end) {
        while (end < buckets.size() && timed.origins[end].queue == timed.origins[first].queue) ++end;
        const std::span queue = buckets.subspan(first, end - first);
        for (BucketPlan counting : queue) {
            if (!counting.fragmentShader) continue;
            counting.fragmentShader = library.tallyingShader(counting.fragmentShader, kBucketTally);
            counting.state = onlyTesting(counting.state);
            counting.sortedRun = 0;
            counting.tally = tallyFor({counting.name, WorkStage::Fragment}, work);
            plan.buckets.push_back(std::move(counting));
        }
        const bool affectsNothing = end == buckets.size() && queue.front().pass == PassKind::Scene && !plan.post;
        if (!affectsNothing) plan.buckets.insert(plan.buckets.end(), queue.begin(), queue.end());
    }
    if (plan.post) {
        plan.post->fragmentShader = library.tallyingShader(plan.post->fragmentShader, kPostTally);
        plan.post->tally = tallyFor({kPostWork, WorkStage::Fragment}, work);
    }
    return work;
}

std::optional<WorkPlan> planComputeWork(const PlannedVariant& timed, Library& library) {
    static const MeshRef nothing = std::make_shared<const Mesh>(Mesh{{Vertex{}}, {0, 0, 0}});
    WorkPlan work = emptied(timed.plan);
    work.plan.post.reset();
    // A frame that kept the lists of the one before would show no culling.
    work.plan.options.keepsLists = false;
    // Culling does work for each draw, whatever its mesh. Only the occluders must really be drawn.
    for (BucketPlan bucket : timed.plan.buckets) {
        if (bucket.pass != PassKind::Occluders) bucket.mesh = nothing;
        work.plan.buckets.push_back(std::move(bucket));
    }
    instrumentCompute(library, work);
    return work.owners.empty() ? std::nullopt : std::optional(std::move(work));
}

std::optional<WorkPlan> planVertexWork(const PlannedVariant& timed, Library& library) {
    WorkPlan work = emptied(timed.plan);
    work.plan.post.reset();
    const std::vector<std::optional<Tally>> fixed = fixedVertexWork(timed.plan);
    std::map<MeshRef, MeshRef> points;
    for (std::size_t index = 0; index < fixed.size(); ++index) {
        BucketPlan bucket = timed.plan.buckets[index];
        // Occluders are still drawn, because they decide what culling keeps.
        if (bucket.pass == PassKind::Occluders) work.plan.buckets.push_back(bucket);
        if (fixed[index]) continue;
        MeshRef& mesh = points[bucket.mesh];
        if (!mesh) mesh = std::make_shared<const Mesh>(Mesh{bucket.mesh->vertices, usedVertices(*bucket.mesh)});
        bucket.mesh = mesh;
        const TargetPlan& target = timed.plan.target;
        const glm::uvec2 size = bucket.pass == PassKind::Shadow ? glm::uvec2(timed.plan.shadowSize)
                                                                : glm::uvec2(target.width, target.height);
        bucket.vertexShader = library.countingPointShader(bucket.vertexShader, size);
        bucket.fragmentShader = library.pointTallyShader();
        bucket.textures.clear();
        bucket.state = {.source = bucket.state.source,
                        .blend = Blend::NoColor,
                        .depthTest = DepthTest::Off,
                        .depthWrite = false,
                        .splitsPositions = bucket.state.splitsPositions,
                        .drawsPoints = true};
        bucket.tally = tallyFor({bucket.name, WorkStage::Vertex}, work);
        work.plan.buckets.push_back(std::move(bucket));
    }
    return work.owners.empty() ? std::nullopt : std::optional(std::move(work));
}

std::vector<std::optional<Tally>> fixedVertexWork(const Plan& timed) {
    std::map<ShaderRef, std::optional<Tally>> ofVertex;
    std::map<MeshRef, std::uint64_t> vertices;
    std::vector<std::optional<Tally>> work;
    for (const BucketPlan& bucket : timed.buckets) {
        if (!ofVertex.contains(bucket.vertexShader)) ofVertex[bucket.vertexShader] = fixedWorkOf(*bucket.vertexShader);
        if (!vertices.contains(bucket.mesh)) vertices[bucket.mesh] = usedVertices(*bucket.mesh).size();
        const std::optional<Tally>& each = ofVertex[bucket.vertexShader];
        work.push_back(each ? std::optional(*each * vertices[bucket.mesh]) : std::nullopt);
    }
    return work;
}

}  // namespace drawbench
