#include "judge/gate_pictures.h"

#include <fmt/core.h>

#include <ranges>
#include <set>

#include "base/error.h"
#include "base/text.h"
#include "stats/difference.h"

namespace drawbench {
namespace {

// A layer has been compared if some shared frame has this share of its fragments in its busiest checked frame.
constexpr double kShareOfBusiest = 0.5;

struct PictureFinding {
    std::string text;
    ExitCode code = ExitCode::CheckFailed;
};
using Found = std::optional<PictureFinding>;

// An older report has only the picture of frame 0.
std::optional<CheckedPicture> pictureAt(const PictureResult& picture, std::size_t index) {
    if (index < picture.checked.size()) return picture.checked[index];
    return index == 0 ? std::optional(CheckedPicture{picture.file, picture.hash, picture.empty}) : std::nullopt;
}

std::map<std::string, std::vector<std::uint64_t>> fragmentsOfLayers(const VariantResult& variant) {
    if (!variant.work) return {};
    return fragmentsOfLayers(*variant.work, variant.picture.checkedFrames.size());
}

std::set<std::string> drawnLayers(const VariantResult& variant) {
    std::set<std::string> drawn;
    const auto shaded = fragmentsOfLayers(variant);
    for (const auto& [name, layer] : variant.layers) {
        // Without culling, a layer is drawn even if it is never in view. Where the camera moves, a layer that no
        // checked frame shows may yet be seen between them.
        const bool mayBeSeen = shaded.contains(name) || !layer.placement.empty() || !variant.work;
        if (layer.triangles > 0 && mayBeSeen) drawn.insert(name);
    }
    return drawn;
}

Found vanishedLayer(const VariantPair& pair) {
    const auto hashesOf = [](const VariantResult& variant) {
        return variant.picture.checked | std::views::transform(&CheckedPicture::hash) | std::ranges::to<std::vector>();
    };
    if (pair.after.picture.checked.empty()) return std::nullopt;
    const std::set<std::string> earlier = drawnLayers(pair.before);
    const std::set<std::string> later = drawnLayers(pair.after);
    // With the same pictures and as many layers, one that has gone has only been renamed.
    if (later.size() >= earlier.size() && hashesOf(pair.before) == hashesOf(pair.after)) return std::nullopt;
    for (const std::string& layer : earlier) {
        if (!later.contains(layer))
            return PictureFinding{fmt::format("the layer {} has vanished from its frames", layer)};
    }
    return std::nullopt;
}

// The checked frames follow the layers. So if only one run checked a layer's busiest stretch, the layer has moved.
Found layerInOtherFrames(const VariantPair& pair, const VariantResult& side,
                         std::size_t VariantPair::SharedFrame::* place) {
    const std::vector<VariantPair::SharedFrame> shared = pair.sharedFrames();
    for (const auto& layer : fragmentsOfLayers(side)) {
        const std::vector<std::uint64_t>& fragments = layer.second;
        const auto busiest = std::ranges::max_element(fragments);
        if (std::ranges::any_of(shared, [&](const VariantPair::SharedFrame& frame) {
                return static_cast<double>(fragments[frame.*place]) >= static_cast<double>(*busiest) * kShareOfBusiest;
            }))
            continue;
        return PictureFinding{fmt::format(
            "the layer {} is in view along another stretch of the path, as only one run found it busiest at frame {}",
            layer.first, side.picture.checkedFrames[busiest - fragments.begin()])};
    }
    return std::nullopt;
}

// The pictures show only some of a long path, and instances can be moved or deleted anywhere on it.
Found unseenPlacement(const VariantPair& pair) {
    if (!pair.scenarioChanged) return std::nullopt;
    for (const auto& [name, before] : pair.before.layers) {
        const auto found = pair.after.layers.find(name);
        if (found == pair.after.layers.end()) continue;
        const LayerResult& after = found->second;
        if (before.placement.empty() || after.placement.empty() || before.placement == after.placement ||
            before.triangles + after.triangles == 0)
            continue;
        return PictureFinding{
            fmt::format("instances of the layer {} have moved, come or gone where no checked frame shows them", name)};
    }
    return std::nullopt;
}

Found differenceBetween(const Picture& before, const Picture& after, const VariantPair& pair) {
    if (before.size() != after.size()) {
        const std::string text = fmt::format("its picture was {}x{} and is now {}x{}", before.width, before.height,
                                             after.width, after.height);
        // A software renderer may draw the same scenario smaller.
        return PictureFinding{text, pair.scenarioChanged ? ExitCode::CheckFailed : ExitCode::Undecided};
    }
    if (pair.deviceChange != DeviceChange::None) {
        const double share = shareDifferingBeyondRounding(before, after);
        if (share <= kMostPixelsDiffering) return std::nullopt;
        return PictureFinding{
            fmt::format("{:.2f}% of its picture has changed by more than a driver's rounding", share * 100)};
    }
    const double share = shareDiffering(before, after);
    // A small object can change whole within that share. In an unchanged scenario, such a patch is only surfaces in one
    // plane that the GPU drew in another order.
    if (share <= kMostPixelsDiffering && !(pair.scenarioChanged && differInAPatch(before, after))) return std::nullopt;
    return PictureFinding{fmt::format("{}% of its pixels have changed", threeDigits(share * 100))};
}

Found changedFrame(const VariantPair& pair, const Path& folderBefore, const Path& folderAfter) {
    std::vector<VariantPair::SharedFrame> shared = pair.sharedFrames();
    if (shared.empty()) shared.push_back({});
    Found undecided;
    for (const auto& [number, old, now] : shared) {
        const auto before = pictureAt(pair.before.picture, old);
        const auto after = pictureAt(pair.after.picture, now);
        if (!before || !after || (before->hash == after->hash && !after->hash.empty())) continue;
        if (after->empty && !before->empty) return PictureFinding{fmt::format("frame {} has turned empty", number)};
        Found found;
        try {
            found = differenceBetween(loadPicture(folderBefore / before->file), loadPicture(folderAfter / after->file),
                                      pair);
        } catch (const InputError& error) {
            found = {fmt::format("its picture has changed, but {}", error.what()), ExitCode::Undecided};
        }
        if (!found) continue;
        if (shared.size() > 1) found->text = fmt::format("at frame {}, {}", number, found->text);
        if (found->code == ExitCode::CheckFailed)
            return PictureFinding{fmt::format("{}, from {} to {}", found->text, before->file, after->file)};
        undecided = found;
    }
    return undecided;
}

}  // namespace

void judgePictures(const VariantPair& pair, const Path& folderBefore, const Path& folderAfter, GateFindings& findings) {
    Found found = vanishedLayer(pair);
    if (!found) found = changedFrame(pair, folderBefore, folderAfter);
    if (!found && pair.before.work) found = layerInOtherFrames(pair, pair.after, &VariantPair::SharedFrame::after);
    if (!found && pair.after.work) found = layerInOtherFrames(pair, pair.before, &VariantPair::SharedFrame::before);
    if (!found) found = unseenPlacement(pair);
    if (!found) return;
    if (!pair.before.picture.repeats || !pair.after.picture.repeats)
        found = {"an older drawbench drew one picture in no fixed order, so make that run again", ExitCode::Undecided};
    findings.fail(kPicturesSubject,
                  found->code == ExitCode::CheckFailed ? found->text + "; if that is intended, add --accept pictures"
                                                       : found->text,
                  found->code);
}

}  // namespace drawbench
