#include "workflows/tune/techniques.h"

#include <fmt/core.h>

#include <span>

#include "base/error.h"
#include "base/field.h"
#include "content/scene.h"

namespace drawbench {
namespace {

// How much a technique tends to gain.
enum class Gain { Small, Large };

constexpr int kSmallestTexture = 128;

// Lists the built-in changes that apply to a scenario, after those that it is given.
class Techniques {
public:
    Techniques(const PreparedScenario& prepared, const Scenario& scenario, std::vector<Change> listed)
        : changes(std::move(listed)), library_(prepared.library()) {
        addPaths();
        const Scene scene = buildScene(scenario, library_);
        const float reach = std::min(length(scene.bounds.size()), scenario.camera.farDistance.value_or(kUnlimited));
        for (const SceneItem& item : scene.items) {
            for (const Part& part : item.lods[0].parts) addMaterial(*item.layer, part.material);
            if (countOf(item.placement) > 1) addLods(item, reach);
        }
    }

    std::vector<Change> changes;

private:
    void add(const std::string& subject, const std::string& description, const Json& patch, Gain gain = Gain::Small) {
        if (std::ranges::count(changes, patch, &Change::patch) > 0) return;
        // A subject can have many forms. Only some of them are tried first, to leave time for the other subjects.
        constexpr int kOneFormIn = 4;
        const bool triedFirst =
            gain == Gain::Large && std::ranges::count(changes, subject, &Change::subject) % kOneFormIn == 0;
        changes.push_back({.subject = subject, .description = description, .patch = patch, .oftenPays = triedFirst});
    }

    void addPaths() {
        add("path", "Draw GPU-driven: indirect draws, culled in a compute shader", {{"path", "indirect"}});
        add("path", "Draw GPU-driven, and sort instances by distance in a compute shader",
            {{"path", "indirect"}, {"indirect.sort", true}});
        add("path", "Use GPU instancing (instanced static meshes, MultiMesh)", {{"path", "instanced"}});
        add("path", "Use static batching (merged actors)", {{"path", "merged"}});
        add("path", "Draw objects one by one, near to far, with constants kept on the GPU (SRP Batcher)",
            {{"path", "per-draw"}, {"per_draw.constants", "resident"}});
        add("cells", "Cull spatial cells before instances", {{"culling.mode", "cells"}});
        add("cells", "Cull each instance, with no cells", {{"culling.mode", "flat"}});
        add("occlusion", "Turn on Hi-Z occlusion culling", {{"culling.occlusion", true}});
        add("fetch", "Read instances as vertex attributes, not from a buffer", {{"instance_fetch", "attributes"}});
        add("fetch", "Read instances from a storage buffer, not as vertex attributes", {{"instance_fetch", "buffer"}});
    }

    void addMaterial(const Layer& layer, const Material& material) {
        const std::string prefix = fmt::format("layers.{}.materials.{}.", layer.name, material.name);
        const auto offer = [&](const std::string& description, const Json& keys, Gain gain = Gain::Small) {
            Json patch;
            for (const auto& [key, value] : keys.items()) patch[prefix + key] = value;
            add(prefix + keys.begin().key(), fmt::format("{}/{}: {}", layer.name, material.name, description), patch,
                gain);
        };
        if (material.isCard()) {
            for (const auto& [corners, pieces] : {std::pair{8, 4}, {6, 1}, {4, 1}, {5, 16}, {6, 9}})
                offer(fmt::format("cut cards to the leaf's outline, in up to {} of {} corners",
                                  pieces > 1 ? fmt::format("{} pieces", pieces) : "1 piece", corners),
                      {{"trim", true}, {"trim_corners", corners}, {"trim_pieces", pieces}}, Gain::Large);
            if (material.alpha != AlphaMode::Clip)
                offer("use alpha clipping (masked, alpha scissor)", {{"alpha", "clip"}}, Gain::Large);
            if (material.sides == Sides::TwoPass)
                offer("draw both sides in one pass (cull off)", {{"sides", "both"}}, Gain::Large);
            offer(material.prepass ? "drop the depth pre-pass" : "add a depth pre-pass (depth priming)",
                  {{"prepass", !material.prepass}}, Gain::Large);
            if (material.thin == 0) offer("remove 15% of the cards", {{"thin", 0.15}});
        }
        if (material.sides != Sides::Front)
            offer("draw front faces only (cull back)", {{"sides", "front"}}, Gain::Large);
        offer("draw it after the rest (a later render queue)", {{"order", material.order + 1}});
        offer("draw it before the rest (an earlier render queue)", {{"order", material.order - 1}});
        if (material.shading == Shading::Pbr)
            offer("use a simple lit shader in place of PBR", {{"shader", "simple"}}, Gain::Large);
        if (material.shading == Shading::Simple && material.lighting == LightingRate::Pixel)
            offer("light per vertex", {{"lighting", "vertex"}});
        if (material.shading == Shading::Custom) offer("use half precision", {{"precision", "half"}});
        const PictureRef albedo = library_.picture(material.albedo);
        if (!albedo) return;
        if (material.filter == Filter::Trilinear) offer("filter bilinearly", {{"filter", "bilinear"}});
        if (material.mipBias == 0 && material.mipmaps != Mipmaps::None) {
            offer("set a mip bias of -0.5", {{"mip_bias", -0.5}});
            changes.back().sharpens = true;
        }
        if (material.anisotropy > 1) offer("turn off anisotropic filtering", {{"anisotropy", 1}});
        if (material.mipmaps == Mipmaps::None)
            offer("generate mipmaps that preserve coverage", {{"mipmaps", "coverage"}});
        const int side = std::min(std::max(albedo->width, albedo->height), material.maxTextureSize);
        for (const int size : {side / 2, side / 4}) {
            if (size >= kSmallestTexture)
                offer(fmt::format("set the texture's max size to {}", size), {{"max_texture_size", size}});
        }
    }

    void addLods(const SceneItem& item, float reach) {
        const Layer& layer = *item.layer;
        const std::string key = fmt::format("layers.{}.", layer.name);
        for (const Lod& lod : std::span(layer.lods).subspan(1)) {
            for (const double share : {0.8, 0.6, 0.4}) {
                const Json start =
                    jsonNumber(layer.lodsByScreenSize ? lod.threshold / share : lod.threshold * share, 3);
                add(key + lod.name,
                    fmt::format("{}: start LOD \"{}\" at {} {}", layer.name, lod.name, start.dump(),
                                layer.lodsByScreenSize ? "of the screen's height" : "m"),
                    {{key + "lods." + lod.name + (layer.lodsByScreenSize ? ".screen_size" : ".distance"), start}});
            }
        }
        const bool plant = hasCards(item.lods[0]);
        // Distances are in radii of the model, so that the same steps suit grass and trees alike.
        for (const double radii : {48.0, 24.0, 12.0, 8.0, 6.0, 5.0, 4.0, 3.0, 2.0}) {
            if (radii * item.sphere.w >= std::min(reach, layer.cullDistance.value_or(kUnlimited))) continue;
            const Json metres = jsonNumber(radii * item.sphere.w, 2);
            const auto offer = [&](const char* name, const char* description, const Json& lod,
                                   Gain gain = Gain::Small) {
                add(key + name, fmt::format("{}: {} from {} m", layer.name, description, metres.dump()),
                    {{key + name, lod}}, gain);
            };
            if (radii >= 12) offer("cull_distance", "cull", metres);
            if (layer.lodsByScreenSize) continue;
            if (radii >= 4 && plant)
                offer("lods.tuned_far", "add a billboard (impostor) LOD, cut to its outline,",
                      {{"distance", metres}, {"billboard", true}, {"material", {{"trim", true}, {"trim_pieces", 2}}}},
                      Gain::Large);
            if (radii >= 4)
                offer("lods.tuned_far",
                      plant ? "add a billboard (impostor) LOD" : "add a LOD with a fifth of the triangles",
                      {{"distance", metres}, {plant ? "billboard" : "simplify", plant ? Json(true) : Json(0.2)}},
                      Gain::Large);
            if (radii <= 12 && std::fmod(radii, 2) == 0)
                offer("lods.tuned_middle", "add a LOD with half the triangles",
                      {{"distance", metres}, {"simplify", 0.5}});
            if (radii <= 6 && plant)
                offer("lods.tuned_near", "add a LOD with single-sided cards",
                      {{"distance", metres}, {"material", {{"sides", "front"}}}});
        }
    }

    Library& library_;
};

}  // namespace

std::vector<Change> changesFor(const PreparedScenario& scenario, const Variant& variant) {
    const Field keys = Field(*scenario.experiment().document)["tune"];
    std::vector<Change> changes;
    for (const auto& [key, values] : keys["keys"].members()) {
        for (const Field value : values.items()) {
            changes.push_back({.subject = key,
                               .description = fmt::format("Set {} to {}", key, plainText(value.json())),
                               .patch = {{key, value.json()}},
                               .oftenPays = true});
            // A mistake in the user's own list is reported as bad input, and not passed over as a poor candidate.
            at("tune.keys", [&] { patched(variant, changes.back().patch); });
        }
    }
    return keys["built_in"].isFalse() ? changes : Techniques(scenario, variant.scenario, changes).changes;
}

}  // namespace drawbench
