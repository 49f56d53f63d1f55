#include "results/picture_files.h"

#include <fmt/core.h>

#include "base/memo.h"
#include "base/output_files.h"
#include "base/parallel.h"
#include "protocol/asset_cache.h"

namespace drawbench {

std::string hashOfPixels(const Picture& picture) {
    const std::string_view bytes(reinterpret_cast<const char*>(picture.values.data()),
                                 picture.values.size() * sizeof(Rgba));
    return fmt::format("{:016x}", hashOf(bytes) + static_cast<AssetHash>(picture.width));
}

std::string PictureFiles::add(const std::string& title, PictureRef picture) {
    const std::string name = fmt::format("{}-{:.8}.png", fileStem(title), hashOfPixels(*picture));
    const std::scoped_lock lock(mutex_);
    return unwritten_.emplace(name, std::move(picture)).first->first;
}

void PictureFiles::write(const Path& folder) {
    const std::scoped_lock lock(mutex_);
    const std::vector<std::pair<std::string, PictureRef>> files(unwritten_.begin(), unwritten_.end());
    unwritten_.clear();
    // Variants often show the same picture, which is then encoded once.
    Memo<PictureRef, std::string> encoded;
    parallelFor(static_cast<int>(files.size()), [&](int index) {
        const PictureRef& picture = files[index].second;
        const Path file = folder / files[index].first;
        // A file with this hash in its name already stands for this picture, even if it may not be replaced.
        if (!isReplaceable(file)) return;
        writeOutput(file, *encoded.get(picture, [&] { return signedPng(encodePng(*picture)); }));
    });
}

}  // namespace drawbench
