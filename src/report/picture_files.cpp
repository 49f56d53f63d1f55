#include "report/picture_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/memo.h"
#include "base/parallel.h"
#include "base/text.h"

namespace drawbench {

std::string PictureFiles::add(const std::string& title, PictureRef picture) {
    const std::string stem = fileStem(title);
    const std::scoped_lock lock(mutex_);
    // No stem has a dot, so a numbered name cannot be another's plain one.
    const int use = ++uses_[stem];
    return unwritten_.emplace_back(use == 1 ? stem + ".png" : fmt::format("{}.{}.png", stem, use), std::move(picture))
        .first;
}

void PictureFiles::write(const Path& folder) {
    const std::scoped_lock lock(mutex_);
    const auto files = std::exchange(unwritten_, {});
    Memo<PictureRef, std::string> encoded;
    parallelFor(static_cast<int>(files.size()), [&](int index) {
        const PictureRef& picture = files[index].second;
        writeAtomically(folder / files[index].first, *encoded.get(picture, [&] { return encodePng(*picture); }));
    });
}

}  // namespace drawbench
