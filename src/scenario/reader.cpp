#include "scenario/reader.h"

#include <charconv>

#include "scenario/schema.h"

namespace drawbench {

Reader::Reader(const Json& value, const Json& schema, const Path& folder, std::string key)
    : value_(&value), schema_(&schemaFor(schema, value)), folder_(&folder), key_(std::move(key)) {}

Reader Reader::operator[](const std::string& name) const {
    return {value_->at(name), *schemaOfMember(*schema_, name), *folder_, key_.empty() ? name : key_ + "." + name};
}

std::vector<std::pair<std::string, Reader>> Reader::members(const std::string& name) const {
    std::vector<std::pair<std::string, Reader>> list;
    if (!has(name)) return list;
    const Reader parent = (*this)[name];
    for (const auto& [member, value] : parent.json().items()) {
        list.emplace_back(member, parent.json().is_object() ? parent[member]
                                                            : Reader(value, parent.schema_->at("items"), *folder_,
                                                                     fmt::format("{}[{}]", parent.key_, member)));
    }
    return list;
}

vec4 Reader::numbers(float rest) const {
    vec4 values(rest);
    if (!json().is_array()) return values;
    for (int index = 0; index < std::ssize(json()); ++index) values[index] = json()[index].get<float>();
    return values;
}

vec4 Reader::color() const {
    if (json().is_array()) return numbers(1);
    const std::string text = json().get<std::string>();
    const std::string padded = text.size() == 7 ? text + "ff" : text;
    uint bits = 0;
    const char* end = padded.data() + padded.size();
    if (padded.size() != 9 || padded[0] != '#' || std::from_chars(&padded[1], end, bits, 16).ptr != end) {
        fail(fmt::format("\"{}\" is not a colour; write \"#rrggbb\", or linear [r, g, b]", text));
    }
    return toLinear(Rgba(bits >> 24U, bits >> 16U, bits >> 8U, bits));
}

}  // namespace drawbench
