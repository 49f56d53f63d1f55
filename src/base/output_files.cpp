#include "base/output_files.h"

#include <algorithm>
#include <array>
#include <boost/crc.hpp>
#include <cerrno>
#include <fstream>
#include <random>
#include <regex>
#include <sstream>

#include "base/error.h"

namespace drawbench {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kPngSoftware = "tEXtSoftware\0drawbench"sv;
constexpr std::size_t kSealDigits = 8;

// A kind of file that drawbench writes: how it begins, as a regular expression, a text that it holds, and how it ends.
struct Signature {
    const char* opening;
    std::string_view mark;
    std::string_view ending;
};

constexpr std::array kSignatures{
    Signature{R"re(\{\s*"format":\s*1,\s*("(version|date)":\s*"[^"]*",\s*)*"runs":)re", ""},
    Signature{"<!doctype html>", R"(<script id="report" type="application/json">{"format":1,)"},
    Signature{R"(### .* on .*\n\n\*\*)", "<details><summary>More figures and notes</summary>", "\n</details>\n\n"},
    Signature{R"(\| claim \| says \|)", "", "\n\n"},
    Signature{R"(<\?xml[^>]*>\s*<testsuites name="drawbench")", ""},
    Signature{"scenario,device,variant,baseline,status,metric,value,low,high,", ""},
    Signature{R"(\{\s*"context":)", R"("executable": "drawbench")"},
    Signature{R"(\{"displayTimeUnit":"ms","traceEvents":\[(\]|\{"name":"process_name","ph":"M","pid":1,"tid":0,))", ""},
    Signature{".PNG", kPngSoftware},
    Signature{"glTF", R"("asset":{"generator":"drawbench")"},
};

std::uint32_t checksumOf(std::string_view bytes) {
    boost::crc_32_type checksum;
    checksum.process_bytes(bytes.data(), bytes.size());
    return checksum.checksum();
}

bool hasUnbrokenSeal(const std::string& bytes) {
    const std::size_t place = bytes.find(kBlankSeal.substr(0, kBlankSeal.size() - kSealDigits));
    return place != std::string::npos &&
           sealed(std::string(bytes).replace(place, kBlankSeal.size(), kBlankSeal)) == bytes;
}

bool isOwnFile(const Path& file, std::uintmax_t sizeBytes) {
    constexpr std::size_t kOpeningBytes = 1024;
    if (sizeBytes > kMaxFileBytes) return false;
    // readFile() would make it an input.
    std::ostringstream content;
    content << std::ifstream(file, std::ios::binary).rdbuf();
    const std::string bytes = std::move(content).str();
    const std::string opening = bytes.substr(0, kOpeningBytes);
    return hasUnbrokenSeal(bytes) || std::ranges::any_of(kSignatures, [&](const Signature& signature) {
               return std::regex_search(opening, std::regex(signature.opening),
                                        std::regex_constants::match_continuous) &&
                      bytes.contains(signature.mark) && bytes.ends_with(signature.ending);
           });
}

std::string bigEndian(std::uint32_t number) {
    return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U), static_cast<char>(number >> 8U),
            static_cast<char>(number)};
}

}  // namespace

bool isReplaceable(const Path& file) {
    std::error_code absent;
    const std::uintmax_t sizeBytes = file_size(file, absent);
    // An empty file, such as one from mktemp, holds nothing to lose.
    return absent || (!isInput(file) && (sizeBytes == 0 || isOwnFile(file, sizeBytes)));
}

void requireReplaceable(const Path& file) {
    if (isInput(file))
        throw InputError("{}: that file is an input of this command, so it will not be replaced; choose another --out",
                         file.string());
    if (isReplaceable(file)) return;
    throw InputError(
        "{}: this is not a file as drawbench wrote it, so it will not be replaced; delete it, or choose another --out",
        file.string());
}

void writeOutput(const Path& file, std::string_view bytes) {
    requireReplaceable(file);
    std::error_code error;
    // Renaming over a device such as /dev/null, or over a link such as /dev/stdout, would replace it.
    const bool inPlace = is_other(file, error);
    const Path target = is_regular_file(file, error) ? canonical(file, error) : file;
    const Path written = inPlace ? file : Path(target).concat(fmt::format(".{:08x}.part", std::random_device()()));
    std::ofstream stream(written, std::ios::binary);
    stream << bytes;
    stream.close();
    error.assign(stream ? 0 : errno, std::generic_category());
    if (stream && !inPlace) std::filesystem::rename(written, target, error);
    if (stream && !error) return;
    const std::string cause = error.message();
    if (!inPlace) std::filesystem::remove(written, error);
    throw InputError("{}: cannot write the file ({})", file.string(), cause);
}

std::string signedPng(std::string png) {
    // A chunk is the length of its data, its four-letter type, its data and a checksum. The header chunk comes first.
    constexpr std::size_t kAfterHeader = 33;
    return png.insert(kAfterHeader, bigEndian(kPngSoftware.size() - 4) + std::string(kPngSoftware) +
                                        bigEndian(checksumOf(kPngSoftware)));
}

std::string sealed(std::string text) {
    const std::string digits = fmt::format("{:08x}", checksumOf(text));
    return text.replace(text.find(kBlankSeal) + kBlankSeal.size() - kSealDigits, kSealDigits, digits);
}

}  // namespace drawbench
