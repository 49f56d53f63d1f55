#include "base/json.h"

#include <cmath>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "base/error.h"
#include "base/text.h"

namespace drawbench {
namespace {

constexpr int kMaxDepth = 64;

void checkDepth(int depth) {
    if (depth > kMaxDepth) throw InputError("nested deeper than the limit of {} levels", kMaxDepth);
}

std::string compact(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

bool isUtf8(const Json& text) {
    return compact(text) == text.dump(-1, ' ', false, Json::error_handler_t::ignore);
}

// The library says what it expected; this says what people usually did.
std::string likelyCause(std::string_view text, const Json::parse_error& error) {
    const std::string_view before = trimmed(text.substr(0, std::min(error.byte, text.size())));
    if (before.ends_with('}') || before.ends_with(']')) {
        if (trimmed(before.substr(0, before.size() - 1)).ends_with(',')) return "; remove the trailing comma";
    }
    // The last two bytes that the parser read.
    const std::string_view last = text.substr(std::min(text.size(), std::max<std::size_t>(error.byte, 2) - 2), 2);
    if (last.starts_with('\\')) return "; write paths with / or \\\\";
    if (std::ranges::any_of(last, [](unsigned char byte) { return byte > 0x7f; }) && !isUtf8(text))
        return "; save the file as UTF-8";
    return "";
}

void addDifferences(const Json& before, const Json& after, const std::string& prefix, Json& patch) {
    for (const auto& [key, value] : after.items()) {
        const auto old = before.find(key);
        if (old != before.end() && old->is_object() && value.is_object()) {
            addDifferences(*old, value, prefix + key + ".", patch);
        } else if (old == before.end() || *old != value) {
            patch[prefix + key] = value;
        }
    }
    for (const auto& [key, value] : before.items()) {
        if (!after.contains(key)) patch[prefix + key] = nullptr;
    }
}

void appendPretty(std::string& text, const Json& value, std::size_t indent) {
    const bool flat = !value.is_structured() || value.empty() ||
                      (value.is_array() && std::ranges::none_of(value, &Json::is_structured));
    if (flat) {
        text += compact(value);
        return;
    }
    text += value.is_array() ? "[" : "{";
    const char* separator = "\n";
    for (const auto& item : value.items()) {
        text.append(std::exchange(separator, ",\n")).append(indent + 2, ' ');
        if (value.is_object()) text += compact(item.key()) + ": ";
        appendPretty(text, item.value(), indent + 2);
    }
    text.append("\n").append(indent, ' ').append(value.is_array() ? "]" : "}");
}

}  // namespace

Json parseJson(std::string_view text) {
    std::vector<std::set<std::string>> seenKeys;
    std::vector<std::string> place;
    const auto watch = [&](int depth, Json::parse_event_t event, const Json& parsed) {
        checkDepth(depth);
        if (event == Json::parse_event_t::object_start) seenKeys.emplace_back();
        if (event == Json::parse_event_t::object_end) seenKeys.pop_back();
        if (event != Json::parse_event_t::key) return true;
        place.resize(seenKeys.size());
        place.back() = parsed.get<std::string>();
        if (!seenKeys.back().insert(place.back()).second) {
            throw InputError("{}: duplicate key; keep one of the two", join(place, "."));
        }
        return true;
    };
    const auto withoutCode = [](std::string_view message) { return message.substr(message.find("] ") + 2); };
    try {
        return Json::parse(text, watch, true, true);
    } catch (const Json::parse_error& error) {
        throw InputError("{}{}", withoutCode(error.what()), likelyCause(text, error));
    } catch (const Json::exception& error) {
        throw InputError("{}", withoutCode(error.what()));
    }
}

void limitNesting(std::string_view text) {
    // Dropping each value as it ends keeps this quick.
    const auto watch = [](int depth, Json::parse_event_t event, const Json& /*parsed*/) {
        checkDepth(depth);
        return event == Json::parse_event_t::object_start || event == Json::parse_event_t::array_start ||
               event == Json::parse_event_t::key;
    };
    [[maybe_unused]] const Json skeleton = Json::parse(text, watch, false);
}

std::string plainText(const Json& value) {
    return value.is_string() ? value.get<std::string>() : compact(value);
}

std::string prettyJson(const Json& value) {
    std::string text;
    appendPretty(text, value, 0);
    return text + "\n";
}

Json jsonNumber(double value, int digits) {
    if (!std::isfinite(value)) return nullptr;
    const auto isWhole = [](double number) { return number == std::trunc(number) && std::abs(number) < 0x1p53; };
    const double kept = isWhole(value) ? value : roundedTo(value, digits);
    return isWhole(kept) ? Json(static_cast<std::int64_t>(kept)) : Json(kept);
}

std::vector<std::string> keysOf(const Json& object) {
    std::vector<std::string> keys;
    for (const auto& item : object.items()) keys.push_back(item.key());
    return keys;
}

Json patchBetween(const Json& before, const Json& after) {
    Json patch = Json::object();
    addDifferences(before, after, "", patch);
    return patch;
}

}  // namespace drawbench
