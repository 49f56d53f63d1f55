#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace drawbench {

using Path = std::filesystem::path;

inline constexpr std::uintmax_t kMaxFileBytes = 2'000'000'000;
inline constexpr std::uintmax_t kMaxTextBytes = 16'000'000;

// Errors are InputErrors that do not repeat the file's name.
std::string readFile(const Path& file, std::uintmax_t maxBytes = kMaxFileBytes);

// A file is an input, under any of its names, once it has been read or noted.
void noteInput(const Path& file);
bool isInput(const Path& file);

// UTF-8 without its byte-order mark.
std::string_view asText(std::string_view bytes);

// A path as typed in a file in `folder`: UTF-8, with either kind of slash.
Path resolvePath(const Path& folder, std::string typed);

// Any text as a part of a name that every file system takes. It has no dot.
std::string fileStem(std::string_view title);

// Lower case, with the dot.
std::string extensionOf(const Path& file);

}  // namespace drawbench
