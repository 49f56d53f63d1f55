#pragma once

#include <fmt/core.h>

#include <stdexcept>

namespace drawbench {

// The user's file or argument is at fault: exit code 2.
class InputError : public std::runtime_error {
public:
    template <class... Arguments>
    explicit InputError(fmt::format_string<Arguments...> format, Arguments&&... arguments)
        : std::runtime_error(fmt::format(format, std::forward<Arguments>(arguments)...)) {}
};

// Runs `action`, and puts "place: " before any InputError from it. Nested calls build "file: key: problem".
template <class Action>
decltype(auto) at(std::string_view place, const Action& action) {
    try {
        return action();
    } catch (const InputError& error) {
        if (place.empty()) throw;
        throw InputError("{}: {}", place, error.what());
    }
}

}  // namespace drawbench
