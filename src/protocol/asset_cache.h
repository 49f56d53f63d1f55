#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace drawbench {

using AssetHash = std::uint64_t;

AssetHash hashOf(std::string_view bytes);

// The worker's disk cache of encoded assets, in files named by their hash, so that each is sent over a slow link only
// once. With no folder it stores nothing.
class AssetCache {
public:
    explicit AssetCache(std::filesystem::path folder = {}, std::uintmax_t mostBytes = 1'000'000'000);

    // Deletes the least recently used files beyond the size limit, and returns the hashes of the rest.
    std::vector<AssetHash> pruneAndList() const;

    // A failed write, as on a full disk, is ignored: the asset is just sent again next time.
    void store(AssetHash hash, std::string_view bytes) const;
    // Throws, and removes the file, if it is damaged.
    std::string load(AssetHash hash) const;

private:
    std::filesystem::path fileOf(AssetHash hash) const { return folder_ / std::to_string(hash); }

    std::filesystem::path folder_;
    std::uintmax_t mostBytes_;
};

}  // namespace drawbench
