#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace drawbench {

using AssetHash = std::uint64_t;

AssetHash hashOf(std::string_view bytes);

// Encoded assets in files named by their hash, so that each crosses a slow link once. With no folder it holds nothing.
class AssetCache {
public:
    explicit AssetCache(std::filesystem::path folder = {}, std::uintmax_t mostBytes = 1'000'000'000);

    // Drops the least recently used beyond the limit, and lists the rest.
    std::vector<AssetHash> takeStock() const;

    // A full disk only means that the asset crosses again.
    void store(AssetHash hash, std::string_view bytes) const;
    // Throws, and removes the file, if it is damaged.
    std::string load(AssetHash hash) const;

private:
    std::filesystem::path fileOf(AssetHash hash) const { return folder_ / std::to_string(hash); }

    std::filesystem::path folder_;
    std::uintmax_t mostBytes_;
};

}  // namespace drawbench
