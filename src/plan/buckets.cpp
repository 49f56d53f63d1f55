#include "plan/buckets.h"

#include <algorithm>

#include "base/error.h"
#include "base/parallel.h"
#include "plan/shading.h"
#include "plan/texture_bindings.h"

namespace drawbench {
namespace {

enum class Queue { Prepass, Opaque, Clipped, Blended };

struct Pass {
    const Draw* draw;
    Queue queue;
    FaceCulling culling;
    PassKind kind = PassKind::Scene;

    const Material& material() const { return draw->part->material; }

    // Passes are drawn in rising order of this.
    auto place() const {
        return std::tuple(kind, kind != PassKind::Scene ? int{material().isCard()} : material().order, queue);
    }
};

bool occludes(const Material& material) {
    return !material.isCard() && material.writesDepth() && material.stencil == StencilUse::Off;
}

bool shareStateAndMaterial(const Pass& a, const Pass& b) {
    const auto stateOf = [](const Pass& pass) {
        const Layer& layer = *pass.draw->item->layer;
        return std::tuple(pass.place(), pass.culling, layer.tint, layer.swaysVertices(),
                          layer.lods[pass.draw->layerLod].path);
    };
    if (stateOf(a) != stateOf(b)) return false;
    Material renamed = b.material();
    renamed.name = a.material().name;
    return renamed == a.material();
}

// Moves each pass up behind the first with its state and material, as an engine sorts by material, so that binds and
// multi-draws do not depend on the order in which the layers are written. Only passes that the depth test alone decides
// are moved.
std::vector<Pass> gatherAlike(const std::vector<Pass>& passes) {
    std::vector<std::vector<Pass>> runs;
    for (const Pass& pass : passes) {
        const Material& material = pass.material();
        const bool movable =
            material.alpha != AlphaMode::Blend && material.writesDepth() && material.stencil == StencilUse::Off;
        const auto run = movable
                             ? std::ranges::find_if(
                                   runs, [&](const auto& known) { return shareStateAndMaterial(known.front(), pass); })
                             : runs.end();
        (run != runs.end() ? *run : runs.emplace_back()).push_back(pass);
    }
    std::vector<Pass> gathered;
    for (const std::vector<Pass>& run : runs) gathered.insert(gathered.end(), run.begin(), run.end());
    return gathered;
}

std::vector<Pass> passesOf(const std::vector<Draw>& draws, const PlanContext& context) {
    std::vector<Pass> passes;
    for (const Draw& draw : draws) {
        const Material& material = draw.part->material;
        const bool debug = isDebugView(context.view);
        const FaceCulling culling = material.sides == Sides::Front ? FaceCulling::Back : FaceCulling::None;
        const Queue solid = material.isCard() ? Queue::Clipped : Queue::Opaque;
        const Queue queue = material.alpha == AlphaMode::Blend && !debug ? Queue::Blended : solid;
        if (context.plan.pyramid && occludes(material))
            passes.push_back({&draw, Queue::Prepass, culling, PassKind::Occluders});
        if (context.plan.shadowSize > 0 && draw.item->layer->castsShadows)
            passes.push_back({&draw, Queue::Prepass, FaceCulling::None, PassKind::Shadow});
        if (material.prepass && !debug) passes.push_back({&draw, Queue::Prepass, culling});
        if (material.sides == Sides::TwoPass) passes.push_back({&draw, queue, FaceCulling::Front});
        passes.push_back({&draw, queue, material.sides == Sides::TwoPass ? FaceCulling::Back : culling});
    }
    std::ranges::stable_sort(passes, {}, [](const Pass& pass) {
        const uint farLodsFirst = pass.queue == Queue::Blended ? kMaxLods - pass.draw->layerLod : 0;
        return std::pair(pass.place(), farLodsFirst);
    });
    return gatherAlike(passes);
}

// What the fragment shader does with alpha in this pass.
AlphaMode alphaOf(const Pass& pass, View view) {
    const Material& material = pass.material();
    if (pass.kind != PassKind::Scene) return material.isCard() ? AlphaMode::Clip : AlphaMode::Opaque;
    if (view == View::Rasterised || view == View::Alpha || !material.isCard()) return AlphaMode::Opaque;
    if (isDebugView(view)) return AlphaMode::Clip;
    if (material.alpha == AlphaMode::Blend) return pass.queue == Queue::Prepass ? AlphaMode::Clip : AlphaMode::Blend;
    // The pre-pass has cut the holes, so this pass keeps early depth rejection.
    if (material.prepass && pass.queue != Queue::Prepass) return AlphaMode::Opaque;
    // Fragments are counted with one sample, where alpha to coverage amounts to an alpha test.
    return countsFragments(view) && material.shading != Shading::Custom ? AlphaMode::Clip : material.alpha;
}

InstanceSource sourceOf(const Draw& draw, const PlanContext& context) {
    const GroupPlan& group = context.plan.groups[draw.group];
    const Material& material = draw.part->material;
    if (group.traits().delivery == InstanceDelivery::DrawConstants)
        return context.scenario.residentConstants ? InstanceSource::Resident : InstanceSource::Pushed;
    if (group.traits().delivery == InstanceDelivery::VisibleList) {
        const bool packed = group.listFormat() == InstanceFormat::Packed;
        if (context.plan.options.fetch == InstanceFetch::Buffer)
            return packed ? InstanceSource::PackedBuffer : InstanceSource::MatrixBuffer;
        return packed ? InstanceSource::PackedAttributes : InstanceSource::MatrixAttributes;
    }
    const bool needsOrigin = draw.item->layer->tint > 0 || material.vertexHook || material.billboardHalfWidth > 0 ||
                             material.season > 0 || material.atlasCells != vec2(1) || context.view == View::Instance;
    return needsOrigin ? InstanceSource::BakedWithOrigin : InstanceSource::Baked;
}

PipelineState stateOf(const Pass& pass, const PlanContext& context) {
    const Material& material = pass.material();
    const bool prepass = pass.queue == Queue::Prepass;
    const bool afterPrepass = material.prepass && !prepass && !isDebugView(context.view);
    // Only a test for equal depth keeps the holes that the pre-pass cut. It turns off Adreno's early depth rejection,
    // so opaque surfaces do without it.
    const bool keepsHoles = afterPrepass && pass.queue == Queue::Clipped;
    PipelineState state{.source = sourceOf(*pass.draw, context),
                        .culling = pass.culling,
                        .blend = pass.queue == Queue::Blended ? Blend::Alpha : Blend::Off,
                        .depthTest = keepsHoles ? DepthTest::Equal : DepthTest::Nearer,
                        .stencil = prepass && material.stencil != StencilUse::Skip ? StencilUse::Off : material.stencil,
                        .depthWrite = prepass || isDebugView(context.view) || (material.writesDepth() && !afterPrepass),
                        .alphaToCoverage = alphaOf(pass, context.view) == AlphaMode::Coverage,
                        .splitsPositions = context.plan.options.splitsPositions,
                        .depthBiasUnits = material.depthBias,
                        .depthBiasSlope = material.depthBiasSlope};
    if (prepass) state.blend = Blend::NoColor;
    if (pass.kind == PassKind::Shadow) {
        // Bias casters away from the sun, by the two texels that filtering reaches, to prevent shadow acne.
        state.depthBiasUnits = -4;
        state.depthBiasSlope = -2;
        state.stencil = StencilUse::Off;
    }
    if (countsFragments(context.view)) state.blend = Blend::Add;
    if (context.view == View::Rasterised || context.view == View::Undiscarded) {
        state.depthTest = DepthTest::Off;
        state.stencil = StencilUse::Off;
    }
    return state;
}

BucketConstants constantsOf(const Draw& draw, View view) {
    const Material& material = draw.part->material;
    const Layer& layer = *draw.item->layer;
    BucketConstants constants{.material = {material.color, material.emissive, material.cutoff, material.metallic,
                                           material.roughness, material.normalScale},
                              .waves = {layer.wind.waves[0], layer.wind.waves[1]},
                              .tint = layer.tint,
                              .billboardHalfWidth = material.billboardHalfWidth,
                              // Set only for the LOD debug view, since draws with equal constants can share one
                              // multi-draw.
                              .lod = view == View::Lod ? static_cast<float>(draw.layerLod) : 0,
                              .season = vec4(vec3(material.seasonColor), material.season)};
    if (material.parameters.size() > kMaxParameters)
        throw InputError("parameters: a material takes at most {}", kMaxParameters);
    std::ranges::transform(material.parameters, constants.parameters,
                           [](const auto& entry) { return entry.second.value; });
    return constants;
}

std::string nameOf(const Pass& pass) {
    static const std::map<PassKind, const char*> depthOnlyLabels{
        {PassKind::Occluders, " (occluder)"}, {PassKind::Shadow, " (shadow)"}, {PassKind::Scene, " (depth)"}};
    const Draw& draw = *pass.draw;
    const std::string& lod = draw.item->layer->lods[draw.layerLod].name;
    return fmt::format("{}{}{}/{}{}{}", draw.item->name, lod.empty() ? "" : "/", lod, pass.material().name,
                       pass.queue == Queue::Prepass ? depthOnlyLabels.at(pass.kind) : "",
                       pass.culling == FaceCulling::Front ? " (back)" : "");
}

Selection selectionOf(const Pass& pass, const Scenario& scenario) {
    if (pass.kind == PassKind::Occluders) return Selection::Occluders;
    return pass.kind == PassKind::Shadow && scenario.shadows && scenario.shadows->ownList ? Selection::Sun
                                                                                          : Selection::Camera;
}

BucketPlan planBucket(const Pass& pass, PlanContext context, ShaderCost& cost) {
    // Occluders ignore the view, so that every view culls the same instances as the timed frame.
    if (pass.kind == PassKind::Occluders) context.view = View::Shaded;
    const Draw& draw = *pass.draw;
    // The schema keeps a material's order at -10,000 or above, so a blended bucket's sortedRun is never 0.
    constexpr int kOrderBias = 10001;
    BucketPlan bucket{
        .name = nameOf(pass),
        .group = draw.group,
        .lod = draw.groupLod,
        .pass = pass.kind,
        .selection = selectionOf(pass, context.scenario),
        .isCard = pass.material().isCard(),
        .sortedRun = pass.queue == Queue::Blended ? static_cast<uint>(pass.material().order + kOrderBias) : 0,
        .mesh = draw.part->mesh,
        .state = stateOf(pass, context),
        .constants = constantsOf(draw, context.view)};
    const Program program = buildProgram(
        {draw, bucket.state, alphaOf(pass, context.view), pass.queue == Queue::Prepass, pass.kind}, context);
    bucket.vertexShader = program.vertex;
    bucket.varyingBytes = varyingBytesOf(program);
    cost.vertex = context.library.staticCounts(program.vertex);
    if (!program.fragment) return bucket;
    bucket.fragmentShader = program.fragment->shader;
    bucket.textures = bindTextures(pass.material(), program.fragment->textures, context);
    cost.fragment = context.library.staticCounts(bucket.fragmentShader);
    if (countsFragments(context.view) || context.view == View::LeafCoverage) {
        const bool counted = context.view != View::LeafCoverage || pass.material().isCard();
        bucket.fragmentShader = context.library.countingShader(bucket.fragmentShader, counted ? 1 : 0);
    }
    return bucket;
}

bool orderShows(const Pass& pass) {
    const Material& material = pass.material();
    return pass.kind == PassKind::Scene &&
           (material.alpha == AlphaMode::Blend || material.stencil == StencilUse::Once || !material.writesDepth());
}

void describe(const Pass& pass, const PlanContext& context, PlannedVariant& planned) {
    const Material& material = pass.material();
    const PathTraits& path = context.plan.groups[pass.draw->group].traits();
    planned.hasCards = planned.hasCards || material.isCard();
    planned.mayDiscard = planned.mayDiscard || material.isCard() || material.shading == Shading::Custom;
    planned.plan.target.stencil = planned.plan.target.stencil || material.stencil != StencilUse::Off;
    if (pass.queue == Queue::Blended && !path.sorts) {
        planned.notes.insert("this path cannot sort, so blended instances are drawn in no particular order");
    }
    if (pass.queue == Queue::Blended && path.cullsOnGpu && context.scenario.indirect.sort == false) {
        planned.notes.insert("indirect.sort is false, so blended instances are drawn in no particular order");
    }
    if (material.alpha == AlphaMode::Coverage && context.scenario.target.msaa == 1) {
        planned.notes.insert("alpha to coverage has one sample to work with; set target.msaa");
    }
}

}  // namespace

void planBuckets(const std::vector<Draw>& draws, const PlanContext& context, PlannedVariant& planned) {
    const std::vector<Pass> passes = passesOf(draws, context);
    std::vector<BucketPlan> buckets(passes.size());
    std::vector<ShaderCost> costs(passes.size());
    parallelFor(static_cast<int>(passes.size()), [&](int index) {
        const Pass& pass = passes[index];
        at(fmt::format("layers.{}, material {}", pass.draw->item->layer->name, pass.material().name),
           [&] { buckets[index] = planBucket(pass, context, costs[index]); });
    });
    uint queue = 0;
    for (std::size_t index = 0; index < passes.size(); ++index) {
        const Pass& pass = passes[index];
        describe(pass, context, planned);
        if (index > 0 && pass.place() != passes[index - 1].place()) ++queue;
        planned.origins.push_back({pass.draw->item->layer->name, queue, orderShows(pass)});
        planned.shaders[buckets[index].name] = costs[index];
    }
    planned.plan.buckets = std::move(buckets);
}

}  // namespace drawbench
