#include "base/files.h"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <random>

#include "base/error.h"
#include "base/text.h"

namespace drawbench {

std::string readFile(const Path& file, std::uintmax_t maxBytes) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    if (error) throw InputError("cannot read the file ({}); check the path", error.message());
    if (size > maxBytes) throw InputError("the file is larger than the limit of {} MB", maxBytes / 1'000'000);
    std::string bytes(size, '\0');
    if (!std::ifstream(file, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size))) {
        throw InputError("cannot read the file ({})", std::generic_category().message(errno));
    }
    return bytes;
}

std::string_view asText(std::string_view bytes) {
    if (bytes.find('\0') != std::string_view::npos) throw InputError("this is UTF-16 or binary; save it as UTF-8 text");
    return bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

void writeAtomically(const Path& file, std::string_view bytes) {
    std::error_code error;
    // Renaming over a device such as /dev/null would replace it.
    const bool inPlace = std::filesystem::is_other(file, error);
    const Path written = inPlace ? file : Path(file).concat(fmt::format(".{:08x}.part", std::random_device()()));
    std::ofstream stream(written, std::ios::binary);
    stream << bytes;
    stream.close();
    error.assign(stream ? 0 : errno, std::generic_category());
    if (stream && !inPlace) std::filesystem::rename(written, file, error);
    if (stream && !error) return;
    const std::string cause = error.message();
    if (!inPlace) std::filesystem::remove(written, error);
    throw InputError("{}: cannot write the file ({})", file.string(), cause);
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
