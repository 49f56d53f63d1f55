#include "base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <cmath>
#include <numeric>
#include <utility>

namespace drawbench {
namespace {

std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i <= b.size(); ++i) {
            const std::size_t best = std::min({row[i] + 1, row[i - 1] + 1, diagonal + (letter == b[i - 1] ? 0 : 1)});
            diagonal = std::exchange(row[i], best);
        }
    }
    return row.back();
}

}  // namespace

std::string lowerCase(std::string_view text) {
    return boost::to_lower_copy(std::string(text), std::locale::classic());
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view kSpace = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
    return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> parts(1);
    for (const char letter : text) {
        if (letter == separator) {
            parts.emplace_back();
        } else {
            parts.back() += letter;
        }
    }
    return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
    return fmt::to_string(fmt::join(parts, separator));
}

std::string suggest(std::string_view typed, const std::vector<std::string>& choices) {
    if (choices.empty()) return "there are none";
    const auto distance = [&](const std::string& choice) {
        return editDistance(lowerCase(typed.substr(0, 200)), lowerCase(choice));
    };
    const std::string& nearest = *std::ranges::min_element(choices, {}, distance);
    const bool close =
        distance(nearest) <= std::max<std::size_t>(2, typed.size() / 3) && distance(nearest) < typed.size();
    return close ? fmt::format("did you mean \"{}\"?", nearest) : "choose from " + join(choices, ", ");
}

std::string grouped(std::uint64_t number) {
    return fmt::to_string(fmt::group_digits(number));
}

std::string threeDigits(double value) {
    if (!(std::abs(value) < 1e18)) return fmt::format("{:.3g}", value);
    if (value >= 999.5 || (value >= 0 && value == std::trunc(value)))
        return grouped(static_cast<std::uint64_t>(std::llround(value)));
    const int decimals =
        value <= 0 ? 0 : std::clamp(2 - static_cast<int>(std::floor(std::log10(value * 1.0005))), 0, 4);
    return fmt::format("{:.{}f}", value, decimals);
}

double roundedTo(double value, int digits) {
    return std::strtod(fmt::format("{:.{}g}", value, digits).c_str(), nullptr);
}

std::string printable(std::string_view text) {
    std::string safe(text);
    std::ranges::replace_if(
        safe, [](unsigned char letter) { return (letter < 0x20 && letter != '\n') || letter == 0x7f; }, '?');
    return safe;
}

}  // namespace drawbench
