#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace drawbench {

// Changes only ASCII letters.
std::string lowerCase(std::string_view text);

std::string_view trimmed(std::string_view text);
std::vector<std::string> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);

// `did you mean "x"?` when one choice is close to `typed`, else the choices.
std::string suggest(std::string_view typed, const std::vector<std::string>& choices);

// 1234567 as "1,234,567".
std::string grouped(std::uint64_t number);

// Three significant digits or a whole number, and never an exponent.
std::string threeDigits(double value);

// The number that its text with that many significant digits stands for.
double roundedTo(double value, int digits);

// Control characters replaced, so that users' text cannot steer a terminal.
std::string printable(std::string_view text);

}  // namespace drawbench
