#include "worker/survey.h"

namespace drawbench {
namespace {

// A frame looks at about this many of a group's instances, evenly spread over the cells that are in view.
constexpr std::uint64_t kMostSampled = 2048;

// The share of the screen that the square around a sphere covers.
float areaOf(vec4 sphere, const mat4& clipFromWorld) {
    const vec4 centre = clipFromWorld * vec4(vec3(sphere), 1);
    // A sphere that reaches behind the camera is taken to lie just in front of it.
    const float depth = std::max(centre.w, sphere.w);
    const mat4 rows = transpose(clipFromWorld);
    const vec2 reach = sphere.w * vec2(length(vec3(rows[0])), length(vec3(rows[1])));
    const auto onScreen = [&](vec2 place) { return clamp(place / depth, -1.0F, 1.0F); };
    const vec2 size = onScreen(vec2(centre) + reach) - onScreen(vec2(centre) - reach);
    return size.x * size.y / 4;
}

std::array<InView, kMaxLods> lodsInView(const InstanceStore& store, const SelectionRules& rules,
                                        const CameraFrame& camera) {
    std::array<InView, kMaxLods> ofLod{};
    std::vector<const Cell*> cells;
    std::uint64_t candidates = 0;
    store.forEachVisibleCell(camera.cull, rules, [&](const Cell& cell) {
        cells.push_back(&cell);
        candidates += cell.count;
    });
    std::uint64_t next = 0;
    for (const Cell* cell : cells) {
        // The few instances beside the camera cover most of the screen, so none of those is skipped.
        const float gap = distance(vec3(camera.position), clamp(vec3(camera.position), cell->low, cell->high));
        const bool isNear = gap < distance(cell->low, cell->high);
        const std::uint64_t stride = isNear ? 1 : candidates / kMostSampled + 1;
        for (next %= stride; next < cell->count; next += stride) {
            const Transform transform = transformAt(store.instances(), cell->first + next);
            const float scale = scaleOf(transform);
            const vec4 sphere = boundingSphere(rules, transform, scale);
            if (!sphereInView(camera.cull, sphere)) continue;
            const uint lod = chooseLod(rules, distanceSquared(camera.cull, vec3(sphere)), scale);
            if (lod == kNoLod) continue;
            InView& inView = ofLod[lod];
            inView.instances += static_cast<float>(stride);
            inView.area += static_cast<float>(stride) * areaOf(sphere, camera.views[0].clipFromWorld);
        }
        next -= cell->count;
    }
    return ofLod;
}

}  // namespace

Surveyed survey(const Plan& plan, std::span<const std::shared_ptr<const InstanceStore>> stores, const Survey& request) {
    Surveyed surveyed;
    for (std::size_t group = 0; group < plan.groups.size(); ++group) {
        const SelectionRules& rules = plan.groups[group].rules;
        const std::size_t firstModel = request.modelOfGroup.at(group);
        surveyed.models.resize(std::max(surveyed.models.size(), firstModel + rules.lodCount),
                               std::vector<InView>(request.frames.size()));
        for (std::size_t index = 0; index < request.frames.size(); ++index) {
            const auto ofLod = lodsInView(*stores[group], rules, plan.frames.at(request.frames[index]));
            for (uint lod = 0; lod < rules.lodCount; ++lod) {
                InView& sum = surveyed.models[firstModel + lod][index];
                sum = {sum.instances + ofLod[lod].instances, sum.area + ofLod[lod].area};
            }
        }
    }
    return surveyed;
}

}  // namespace drawbench
