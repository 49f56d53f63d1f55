#include "inspect/views.h"

#include "base/error.h"
#include "base/log.h"
#include "inspect/captures.h"
#include "inspect/legend.h"
#include "shaders/palette.h"

namespace drawbench {
namespace {

// The fewest layers that get each colour of the palette.
constexpr std::array<int, kPaletteSteps> kOverdrawSteps{1, 2, 3, 4, 6, 8, 16, 32};

// Shrinks by keeping every nth pixel and not by filtering, because a blend of two colours would stand for a third
// count.
Plane thinned(const Plane& plane) {
    constexpr int kLargestSide = 1000;
    const int step = (std::max(plane.width, plane.height) - 1) / kLargestSide + 1;
    Plane kept(std::max(1, plane.width / step), std::max(1, plane.height / step));
    for (int y = 0; y < kept.height; ++y) {
        for (int x = 0; x < kept.width; ++x) kept.at(x, y) = plane.at(x * step, y * step);
    }
    return kept;
}

Rgba stepColor(std::ptrdiff_t step) {
    return fromLinear(vec4(paletteColor(static_cast<float>(step)), 1));
}

Picture heatMap(const Plane& layers) {
    return mapGrid(layers, [](float count) {
        const auto step =
            std::ranges::upper_bound(kOverdrawSteps, static_cast<int>(count)) - kOverdrawSteps.begin() - 1;
        return step < 0 ? Rgba(0, 0, 0, 255) : stepColor(step);
    });
}

Legend paletteLegend(std::string title, const std::function<std::string(int)>& label) {
    Legend legend{std::move(title)};
    for (int step = 0; step < kPaletteSteps; ++step) legend.entries.emplace_back(stepColor(step), label(step));
    return legend;
}

std::optional<Legend> legendOf(View view, float farDistance) {
    const float metresPerStep = farDistance / kPaletteSteps;
    switch (view) {
        case View::Rasterised:
            return paletteLegend(
                "layers", [](int step) { return fmt::format("{}{}", kOverdrawSteps[step], step >= 3 ? "+" : ""); });
        case View::Mip:
            return paletteLegend(
                "mip level", [](int step) { return fmt::format("{}{}", step, step + 1 == kPaletteSteps ? "+" : ""); });
        case View::Lod: {
            Legend legend{"LOD"};
            for (int lod = 0; lod < int{kMaxLods}; ++lod)
                legend.entries.emplace_back(stepColor(lodPaletteStep(lod)), std::to_string(lod));
            return legend;
        }
        case View::Distance:
            return paletteLegend(
                "metres", [&](int step) { return fmt::format("{:.3g}+", metresPerStep * static_cast<float>(step)); });
        case View::Alpha:
            // These are the steps of the palette that debug.frag uses.
            return Legend{
                "alpha",
                {{stepColor(7), "under the cutoff"}, {stepColor(5), "within 0.1 above"}, {stepColor(3), "solid"}}};
        default:
            return std::nullopt;
    }
}

}  // namespace

const std::vector<std::pair<std::string, View>>& namedViews() {
    static const std::vector<std::pair<std::string, View>> views{{"shaded", View::Shaded},
                                                                 {"overdraw", View::Rasterised},
                                                                 {"mip", View::Mip},
                                                                 {"alpha", View::Alpha},
                                                                 {"lod", View::Lod},
                                                                 {"instance", View::Instance},
                                                                 {"distance", View::Distance},
                                                                 {"normals", View::Normals},
                                                                 {"reference", View::Reference}};
    return views;
}

RenderedView renderView(const Gpu& gpu, const PreparedScenario& scenario, const ViewRequest& request) {
    const View view = request.view;
    const LoggedStep step("rendering frame {}", request.frame);
    Plan plan;
    try {
        plan = scenario.plan(request.variant, view).plan;
    } catch (const Unsupported& refusal) {
        throw DeviceError(fmt::format("{}: {}", scenario.experiment().variants[request.variant].name, refusal.what()));
    }
    if (request.frame >= plan.frames.size())
        throw InputError("--frame {}: this camera's last frame is {}", request.frame, plan.frames.size() - 1);
    plan.frames = {plan.frames[request.frame]};

    Worker worker(gpu);
    RenderedView rendered;
    if (view == View::Reference) {
        rendered.picture = renderSupersampled(worker, plan);
    } else {
        worker.load(0, plan);
        const Captured captured = worker.capture({0, 0, request.renderDocFile});
        rendered.picture = view == View::Rasterised ? heatMap(countsOf(captured)) : pictureOf(captured);
    }
    rendered.empty = showsOnly(rendered.picture, plan.lighting.skyColor);
    if (const auto legend = legendOf(view, plan.frames[0].timeAndRange.y)) drawLegend(*legend, rendered.picture);
    return rendered;
}

Picture overdrawMap(const Plane& layers) {
    Picture map = heatMap(thinned(layers));
    drawLegend(legendOf(View::Rasterised, 0).value_or(Legend{}), map);
    return map;
}

Picture errorMap(const Plane& flip) {
    // The colours run from black through red to a pale yellow.
    const auto colorOf = [](float error) {
        return fromLinear(vec4(error * 2, error * error * 1.2F, error * (1 - error) * 1.2F + error * error * 0.5F, 1),
                          false);
    };
    Picture map = mapGrid(thinned(flip), colorOf);
    drawLegend({"FLIP", {{colorOf(0), "0"}, {colorOf(0.2F), "0.2"}, {colorOf(0.5F), "0.5"}, {colorOf(1), "1"}}}, map);
    return map;
}

}  // namespace drawbench
