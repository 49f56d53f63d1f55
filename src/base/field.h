#pragma once

#include <optional>

#include "base/json.h"

namespace drawbench {

// A place in a JSON document that need not exist. The document must outlive it.
class Field {
public:
    Field(const Json& value) : value_(&value) {}

    Field operator[](std::string_view key) const;
    // False for null too.
    explicit operator bool() const;
    bool isTrue() const;
    bool isFalse() const;
    std::optional<double> number() const;
    // Empty for null.
    std::string text() const;
    // Of an array.
    std::vector<Field> items() const;
    std::vector<double> numbers() const;
    // The first item whose `key` has this text.
    Field find(std::string_view key, std::string_view text) const;
    // Of an object.
    std::vector<std::pair<std::string, Field>> members() const;
    const Json& json() const { return *value_; }

private:
    const Json* value_;
};

}  // namespace drawbench
