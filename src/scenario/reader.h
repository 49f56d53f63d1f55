#pragma once

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/json.h"
#include "scenario/value_names.h"

namespace drawbench {

// A place in a validated scenario, which knows its dotted key and its schema.
class Reader {
public:
    Reader(const Json& value, const Json& schema, const Path& folder, std::string key = "");

    bool has(const std::string& name) const { return value_->contains(name); }
    Reader operator[](const std::string& name) const;
    // The children of the member `name`, each with its key, or with its index if that member is an array. Empty when
    // `name` is absent.
    std::vector<std::pair<std::string, Reader>> members(const std::string& name) const;

    const Json& json() const { return *value_; }
    const std::string& key() const { return key_; }
    const Path& folder() const { return *folder_; }

    // An enum is read by its name, a vec4 as a colour, and a vec2 or vec3 as a list or as one number for all of it.
    template <class Value>
    Value as() const {
        if constexpr (std::is_enum_v<Value>) {
            if (const auto value = enumeratorNamed<Value>(json().get<std::string>())) return *value;
            throw std::logic_error(key_ + ": the schema allows a value that value_names.cpp lacks");
        } else if constexpr (std::is_same_v<Value, vec4>) {
            return color();
        } else if constexpr (std::is_same_v<Value, vec3> || std::is_same_v<Value, vec2>) {
            return Value(numbers(json().is_number() ? json().get<float>() : 0));
        } else if constexpr (std::is_same_v<Value, FileRef>) {
            return {resolvePath(folder(), json().get<std::string>()), key_};
        } else {
            return json().get<Value>();
        }
    }

    template <class Value>
    std::optional<Value> find(const std::string& name) const {
        return has(name) ? std::optional((*this)[name].as<Value>()) : std::nullopt;
    }

    // The array's numbers, and `rest` where it has none.
    vec4 numbers(float rest) const;

    [[noreturn]] void fail(std::string_view problem) const { throw InputError("{}: {}", key_, problem); }

private:
    vec4 color() const;

    const Json* value_;
    const Json* schema_;
    const Path* folder_;
    std::string key_;
};

MaterialOverrides readMaterialOverrides(const Reader& owner);

}  // namespace drawbench
