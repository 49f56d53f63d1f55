#pragma once

#include <filesystem>

namespace drawbench {

// Pins the calling thread to the fastest cores. A phone's cores differ threefold in speed, and its scheduler would put
// a variant with little CPU work on a slow one.
void keepToFastCores(const std::filesystem::path& sysfs = "/sys");

// While this exists, the calling thread and all that it starts avoid the cores that keepToFastCores() chose. They would
// otherwise inherit those cores, which may be a single one, and take time from the frames.
class OffDrawingCores {
public:
    OffDrawingCores();
    OffDrawingCores(const OffDrawingCores&) = delete;
    OffDrawingCores& operator=(const OffDrawingCores&) = delete;
    ~OffDrawingCores();

private:
    std::uint64_t before_;
};

}  // namespace drawbench
