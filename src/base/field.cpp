#include "base/field.h"

#include <nlohmann/json.hpp>

namespace drawbench {
namespace {

const Json kNull;

}  // namespace

Field Field::operator[](std::string_view key) const {
    const auto found = value_->find(key);
    return {found != value_->end() ? *found : kNull};
}

Field::operator bool() const {
    return !value_->is_null();
}

bool Field::isFalse() const {
    return *value_ == Json(false);
}

std::optional<double> Field::number() const {
    return value_->is_number() ? std::optional(value_->get<double>()) : std::nullopt;
}

std::string Field::text() const {
    return *this ? plainText(*value_) : "";
}

std::vector<Field> Field::items() const {
    return value_->is_array() ? std::vector<Field>(value_->begin(), value_->end()) : std::vector<Field>();
}

std::vector<std::pair<std::string, Field>> Field::members() const {
    std::vector<std::pair<std::string, Field>> list;
    if (!value_->is_object()) return list;
    for (auto member = value_->begin(); member != value_->end(); ++member) list.emplace_back(member.key(), *member);
    return list;
}

}  // namespace drawbench
