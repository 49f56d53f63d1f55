#pragma once

#include <optional>

#include "base/json.h"

namespace drawbench {

// Reads a place in a JSON document that need not exist: what is absent reads as null. The document must outlive it.
class Field {
public:
    Field(const Json& value) : value_(&value) {}

    Field operator[](std::string_view key) const;
    // Whether it exists and is not null.
    explicit operator bool() const;
    bool isFalse() const;
    std::optional<double> number() const;
    // A string as it is, any other value as JSON, and null as an empty text.
    std::string text() const;
    // An array's items and an object's members. Both are empty for any other value.
    std::vector<Field> items() const;
    std::vector<std::pair<std::string, Field>> members() const;
    const Json& json() const { return *value_; }

private:
    const Json* value_;
};

}  // namespace drawbench
