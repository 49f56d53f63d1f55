#include "protocol/asset_cache.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <charconv>
#include <fstream>
#include <sstream>

namespace drawbench {

namespace fs = std::filesystem;

AssetHash hashOf(std::string_view bytes) {
    return XXH3_64bits(bytes.data(), bytes.size());
}

AssetCache::AssetCache(fs::path folder, std::uintmax_t mostBytes) : folder_(std::move(folder)), mostBytes_(mostBytes) {
    if (!folder_.empty()) fs::create_directories(folder_);
}

std::vector<AssetHash> AssetCache::pruneAndList() const {
    if (folder_.empty()) return {};
    std::vector<std::pair<fs::file_time_type, fs::path>> files;
    for (const auto& entry : fs::directory_iterator(folder_)) files.emplace_back(entry.last_write_time(), entry.path());
    std::sort(files.rbegin(), files.rend());
    std::vector<AssetHash> kept;
    std::uintmax_t bytes = 0;
    for (const auto& [used, file] : files) {
        const std::string name = file.filename().string();
        AssetHash hash = 0;
        std::from_chars(name.data(), name.data() + name.size(), hash);
        bytes += fs::file_size(file);
        if (bytes <= mostBytes_ && file == fileOf(hash)) {
            kept.push_back(hash);
        } else {
            fs::remove(file);
        }
    }
    return kept;
}

void AssetCache::store(AssetHash hash, std::string_view bytes) const {
    if (folder_.empty()) return;
    const fs::path part = fileOf(hash).concat(".part");
    std::ofstream stream(part, std::ios::binary);
    stream << bytes;
    stream.close();
    std::error_code ignored;
    if (stream) fs::rename(part, fileOf(hash), ignored);
}

std::string AssetCache::load(AssetHash hash) const {
    std::ostringstream stream;
    std::error_code ignored;
    if (!folder_.empty()) stream << std::ifstream(fileOf(hash), std::ios::binary).rdbuf();
    std::string bytes = stream.str();
    if (hashOf(bytes) != hash) {
        if (!folder_.empty()) fs::remove(fileOf(hash), ignored);
        throw std::runtime_error("content kept on the device was damaged, and has been removed; run again");
    }
    fs::last_write_time(fileOf(hash), fs::file_time_type::clock::now(), ignored);
    return bytes;
}

}  // namespace drawbench
