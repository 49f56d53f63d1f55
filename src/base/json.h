#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace drawbench {

// Keeps keys in the order of the file, which decides baselines and draw order.
using Json = nlohmann::ordered_json;

// Allows comments. A duplicate key, or nesting past 64 levels, is an InputError.
Json parseJson(std::string_view text);

// Only that check of nesting, for text that another parser reads.
void limitNesting(std::string_view text);

// A string as it is, anything else as JSON.
std::string plainText(const Json& value);

// Indented, with arrays of plain values kept on one line.
std::string prettyJson(const Json& value);

// A whole number stays exact, and any other is rounded to that many significant digits. The default is more than any
// clock here resolves. What is not finite becomes null.
Json jsonNumber(double value, int digits = 7);

std::vector<std::string> keysOf(const Json& object);

// Each dotted key at which two documents differ, with the second's value there: a patch. Null is a key that is absent.
Json patchBetween(const Json& before, const Json& after);

}  // namespace drawbench
