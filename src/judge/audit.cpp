#include "judge/audit.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/field.h"
#include "base/log.h"
#include "base/text.h"
#include "content/geometry/transparency.h"
#include "content/scene.h"
#include "results/frame_rate.h"

namespace drawbench {
namespace {

constexpr int kLargestTexture = 1024;
constexpr double kMostTransparentShare = 0.3;
constexpr double kMostOverdraw = 4;
// Beyond the first distance leaves need only one side, and beyond the second a model can be a billboard.
constexpr float kOneSideMetres = 10;
constexpr float kLodMetres = 30;
// A model with no more triangles than this gains little from a LOD.
constexpr std::size_t kFewTriangles = 100;
constexpr float kLeastAmbient = 0.1F;
constexpr int kManyTrimPieces = 16;

// The KEY and the VALUE of a --set.
struct Setting {
    std::string key;
    std::string value;
};

class Audit {
public:
    explicit Audit(const PreparedScenario& prepared)
        : prepared_(prepared),
          baseline_(prepared.experiment().variants[prepared.experiment().baseline]),
          scenario_(baseline_.scenario) {}

    std::vector<Finding> run(const Metrics& metrics) {
        const Scene scene = buildScene(scenario_, prepared_.library());
        for (const SceneItem& item : scene.items) {
            auditLayer(item, length(scene.bounds.size()));
            for (const Part& part : item.lods[0].parts) auditPart(*item.layer, part);
        }
        auditOverdraw(metrics);
        auditFrameRate(metrics);
        return findings_;
    }

private:
    // A sweep or a variant that sets the same key would override a plain --set, so the setting is aimed at that.
    std::string settingForBaseline(const Setting& setting) const {
        const auto& [key, value] = setting;
        const Field document = *prepared_.experiment().document;
        const std::string variant = Field(*baseline_.axes)["variants"].text();
        if (document["sweep"][key])
            return fmt::format("sweep.{}=[{}]", key, Json::accept(value) ? value : Json(value).dump());
        if (document["variants"][variant][key]) return fmt::format("variants.{}.{}={}", variant, key, value);
        return key + "=" + value;
    }

    void add(const char* item, std::string text, const Setting& setting) {
        std::string fix = settingForBaseline(setting);
        const auto alike = [&](const Finding& known) { return known.item == item && known.fix == fix; };
        if (std::ranges::none_of(findings_, alike)) findings_.push_back({item, std::move(text), std::move(fix)});
    }

    void auditLayer(const SceneItem& item, float sceneSize) {
        const Layer& layer = *item.layer;
        const std::size_t count = countOf(item.placement);
        const float reach = std::min(
            {sceneSize, scenario_.camera.farDistance.value_or(kUnlimited), layer.cullDistance.value_or(kUnlimited)});
        if (layer.uniqueMaterials && count > 1) {
            add("materials shared",
                fmt::format("{} has {} copies of its materials, where 1 would do", layer.name, grouped(count)),
                {fmt::format("layers.{}.unique_materials", layer.name), "false"});
        }
        std::size_t triangles = 0;
        for (const Part& part : item.lods[0].parts) triangles += part.mesh->indices.size() / 3;
        if (count < 2 || reach <= kLodMetres || triangles <= kFewTriangles) return;
        if (layer.lods.size() == 1) {
            add("LODs",
                fmt::format("{} draws {} triangles each out to {:.0f} m, and should have a LOD by {} m", layer.name,
                            grouped(triangles), reach, kLodMetres),
                {fmt::format("layers.{}.lods.far", layer.name),
                 fmt::format(R"({{"distance":{},{}}})", kLodMetres,
                             hasCards(item.lods[0]) ? R"("billboard":true)" : R"("simplify":0.25)")});
        }
        for (std::size_t lod = 0; lod < item.lods.size(); ++lod) auditSides(layer, lod, item.lods[lod]);
    }

    void auditSides(const Layer& layer, std::size_t lod, const Model& model) {
        const bool last = lod + 1 == layer.lods.size();
        const bool onlyNear = !last && (layer.lodsByScreenSize || layer.lods[lod + 1].threshold <= kOneSideMetres);
        if (layer.lods[lod].billboard || onlyNear) return;
        for (const Part& part : model.parts) {
            const Material& material = part.material;
            if (!material.isCard() || material.sides == Sides::Front) continue;
            const Setting newLod{fmt::format("layers.{}.lods.one_side", layer.name),
                                 fmt::format(R"({{"distance":{},"materials":{{"{}":{{"sides":"front"}}}}}})",
                                             kOneSideMetres, material.name)};
            const Setting thisLod{
                fmt::format("layers.{}.lods.{}.materials.{}.sides", layer.name, layer.lods[lod].name, material.name),
                "front"};
            add("far leaves single-sided",
                fmt::format("{} draws both sides of {} beyond {} m", layer.name, material.name, kOneSideMetres),
                lod == 0 ? newLod : thisLod);
        }
    }

    void auditPart(const Layer& layer, const Part& part) {
        const Material& material = part.material;
        const std::string name = fmt::format("{}/{}", layer.name, material.name);
        const std::string prefix = fmt::format("layers.{}.materials.{}.", layer.name, material.name);
        const PictureRef albedo = prepared_.library().picture(material.albedo);
        if (albedo && std::min(std::max(albedo->width, albedo->height), material.maxTextureSize) > kLargestTexture) {
            add("texture size",
                fmt::format("{} has a {}x{} texture, and should have at most {}", name, albedo->width, albedo->height,
                            kLargestTexture),
                {prefix + "max_texture_size", "512"});
        }
        if (!material.isCard()) return;
        if (material.shading == Shading::Pbr)
            add("simplest shader", name + " is shaded by pbr, with up to 4 texture samples where 1 would do",
                {prefix + "shader", "simple"});
        if (material.sides != Sides::Front && material.shading != Shading::Unlit)
            auditBackFaces(name, prefix, material);
        if (!albedo) return;
        const Transparency clear = transparencyOf(*part.mesh, *albedo, material);
        const Setting trim{prefix + "trim", "true"};
        if (clear.emptyShare > 0 && !material.trim)
            add("needless cards",
                fmt::format("{:.1f}% of the cards of {} show nothing, and none should", clear.emptyShare * 100, name),
                trim);
        if (clear.share > kMostTransparentShare && (!material.trim || material.trimPieces < kManyTrimPieces)) {
            trimmingWouldHelp_ = true;
            add("transparent area",
                fmt::format("{:.0f}% of the cards' area in {} is transparent, and under {:.0f}% should be",
                            clear.share * 100, name, kMostTransparentShare * 100),
                material.trim ? Setting{prefix + "trim_pieces", std::to_string(kManyTrimPieces)} : trim);
        }
    }

    void auditBackFaces(const std::string& name, const std::string& prefix, const Material& material) {
        const float ambient = scenario_.lighting.ambient.x;
        if (material.backFaces == BackFaces::Abs) {
            add("back faces",
                fmt::format("the shaded side of {} gets 100% of the sunny side's light, and should get less", name),
                {prefix + "back_faces", "flip"});
        } else if (ambient < kLeastAmbient) {
            add("back faces",
                fmt::format("the shaded side of {} gets a light of {}, and looks black under {}", name, ambient,
                            kLeastAmbient),
                {"environment.ambient", "0.3"});
        }
    }

    void auditOverdraw(const Metrics& metrics) {
        const double overdraw = valueOf(metrics, MetricId::Overdraw).value_or(0);
        if (overdraw <= kMostOverdraw || !valueOf(metrics, MetricId::LeafCoverage)) return;
        add("overdraw", fmt::format("overdraw is {}, and should be under {}", threeDigits(overdraw), kMostOverdraw),
            trimmingWouldHelp_
                ? Setting{"layers.*.material.trim", "true"}
                : Setting{"layers.*.material.thin", fmt::format("{:.2f}", 1 - kMostOverdraw / overdraw)});
    }

    void auditFrameRate(const Metrics& metrics) {
        const Target& target = scenario_.target;
        const Metric& displayed = metricIn(metrics, MetricId::DisplayFps);
        const double rate = displayed.p95.value_or(displayed.value.value_or(target.refreshHz));
        if (rate >= target.refreshHz || prepared_.device().isSoftware()) return;
        // GPU time is taken to follow the number of pixels. The margin makes up for printing only two decimals.
        constexpr double kMargin = 0.01;
        constexpr double kLeastScale = 0.05;
        const double scale = std::max(kLeastScale, target.scale * std::sqrt(rate / target.refreshHz) - kMargin);
        add("steady frame rate",
            fmt::format("slow frames reach {} fps, and should reach {}", threeDigits(rate), target.refreshHz),
            isCpuBound(metrics) ? Setting{"path", "indirect"} : Setting{"target.scale", fmt::format("{:.2f}", scale)});
    }

    const PreparedScenario& prepared_;
    const Variant& baseline_;
    const Scenario& scenario_;
    std::vector<Finding> findings_;
    bool trimmingWouldHelp_ = false;
};

}  // namespace

std::vector<Finding> audit(const PreparedScenario& scenario, const Metrics& baseline) {
    const LoggedStep step("auditing {}", scenario.experiment().name);
    return Audit(scenario).run(baseline);
}

}  // namespace drawbench
