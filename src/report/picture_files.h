#pragma once

#include <map>
#include <mutex>

#include "base/files.h"
#include "base/picture.h"

namespace drawbench {

// The pictures of one report, under names that are safe and distinct on any file system. Thread-safe.
class PictureFiles {
public:
    // Returns the file's name.
    std::string add(const std::string& title, PictureRef picture);

    // Writes those added since the last call.
    void write(const Path& folder);

private:
    std::mutex mutex_;
    std::map<std::string, int> uses_;
    std::vector<std::pair<std::string, PictureRef>> unwritten_;
};

}  // namespace drawbench
