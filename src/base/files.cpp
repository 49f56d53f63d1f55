#include "base/files.h"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <mutex>
#include <set>

#include "base/error.h"
#include "base/text.h"

namespace drawbench {
namespace {

// The files that this command takes as input, with links resolved.
struct Inputs {
    std::mutex mutex;
    std::set<Path> files;
};

Inputs& inputs() {
    static Inputs all;
    return all;
}

}  // namespace

std::string readFile(const Path& file, std::uintmax_t maxBytes) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    if (error) throw InputError("cannot read the file ({}); check the path", error.message());
    if (size > maxBytes) throw InputError("the file is larger than the limit of {} MB", maxBytes / 1'000'000);
    std::string bytes(size, '\0');
    if (!std::ifstream(file, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size))) {
        throw InputError("cannot read the file ({})", std::generic_category().message(errno));
    }
    noteInput(file);
    return bytes;
}

void noteInput(const Path& file) {
    std::error_code absent;
    const Path resolved = std::filesystem::canonical(file, absent);
    const std::scoped_lock lock(inputs().mutex);
    if (!absent) inputs().files.insert(resolved);
}

bool isInput(const Path& file) {
    const std::scoped_lock lock(inputs().mutex);
    std::error_code ignored;
    return exists(file, ignored) && inputs().files.contains(std::filesystem::canonical(file, ignored));
}

std::string_view asText(std::string_view bytes) {
    if (bytes.contains('\0')) throw InputError("this is UTF-16 or binary; save it as UTF-8 text");
    return bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

Path resolvePath(const Path& folder, std::string typed) {
    std::ranges::replace(typed, '\\', '/');
    return folder / std::u8string(typed.begin(), typed.end());
}

std::string fileStem(std::string_view title) {
    std::string stem = lowerCase(title.substr(0, 120));
    std::ranges::replace_if(stem, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '-'; }, '_');
    return stem;
}

std::string extensionOf(const Path& file) {
    return lowerCase(file.extension().string());
}

}  // namespace drawbench
