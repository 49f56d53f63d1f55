// The names that enumerators have in files and messages. An enum gets them by declaring `namesOf` beside itself.
#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <type_traits>

namespace drawbench {

template <class Enum>
using EnumNames = std::map<Enum, const char*>;

template <class Enum>
    requires std::is_enum_v<Enum>
const char* nameOf(Enum value) {
    static const EnumNames<Enum> names = namesOf(value);
    return names.at(value);
}

// Empty when no enumerator has that name.
template <class Enum>
std::optional<Enum> enumeratorNamed(std::string_view name) {
    for (const auto& [value, itsName] : namesOf(Enum{})) {
        if (name == itsName) return value;
    }
    return std::nullopt;
}

}  // namespace drawbench
