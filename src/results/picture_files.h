#pragma once

#include <map>
#include <mutex>

#include "base/files.h"
#include "base/picture.h"

namespace drawbench {

std::string hashOfPixels(const Picture& picture);

// The pictures of one report, under names that are safe on any file system. A name holds its picture's hash, so a run
// never replaces a picture that an earlier report names. Thread-safe.
class PictureFiles {
public:
    // Returns the file's name.
    std::string add(const std::string& title, PictureRef picture);
    // Writes those added since the last call.
    void write(const Path& folder);

private:
    std::mutex mutex_;
    std::map<std::string, PictureRef> unwritten_;
};

}  // namespace drawbench
