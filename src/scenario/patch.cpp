#include "scenario/patch.h"

#include <nlohmann/json.hpp>
#include <span>

#include "base/error.h"
#include "base/text.h"

namespace drawbench {
namespace {

constexpr std::size_t kMaxKeyParts = 16;

void assign(Json& node, std::span<const std::string> keys, const std::string& parent, const Json& value) {
    const std::string& key = keys.front();
    if (!node.is_object()) {
        throw InputError("{}: this holds {}, which has no keys; set it whole", parent, plainText(node));
    }
    if (key == "*" && node.empty()) throw InputError("{}.*: nothing matches; set these by name", parent);
    for (const std::string& name : key == "*" ? keysOf(node) : std::vector{key}) {
        if (keys.size() == 1) {
            node[name] = value;
            continue;
        }
        if (!node.contains(name)) {
            // A slip here would otherwise add a layer and compare two equal scenes.
            if (parent == "layers") throw InputError("layers.{}: no such layer; {}", name, suggest(name, keysOf(node)));
            if (value.is_null()) continue;
            node[name] = Json::object();
        }
        assign(node[name], keys.subspan(1), parent.empty() ? name : fmt::format("{}.{}", parent, name), value);
    }
}

void assignAt(Json& scenario, const std::vector<std::string>& keys, const Json& value) {
    if (keys.size() > kMaxKeyParts || std::ranges::count(keys, "") > 0) {
        throw InputError("\"{:.80}\" is not a key; write it like layers.trees.count", join(keys, "."));
    }
    assign(scenario, keys, "", value);
    removeNulls(scenario);
}

void removeNullMembers(Json& value, bool deep) {
    if (!value.is_object()) return;
    for (const std::string& key : keysOf(value)) {
        if (value[key].is_null()) {
            value.erase(key);
        } else if (deep) {
            removeNullMembers(value[key], true);
        }
    }
}

}  // namespace

void applyPatch(Json& scenario, const std::string& dottedKey, const Json& value) {
    assignAt(scenario, split(dottedKey, '.'), value);
}

void applySetting(Json& scenario, const std::string& setting) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string::npos) throw InputError("write KEY=VALUE, such as path=instanced");
    const std::string text = setting.substr(equals + 1);
    const bool isJson = text.find_first_of("[{\"") == 0 || Json::accept(text);

    std::vector<std::string> keys = split(trimmed(std::string_view(setting).substr(0, equals)), '.');
    const std::map<std::string, std::ptrdiff_t> partsBeforeName{
        {"sweep", 1}, {"budgets", 1}, {"baseline", 1}, {"variants", 2}};
    if (const auto parts = partsBeforeName.find(keys[0]);
        parts != partsBeforeName.end() && std::ssize(keys) > parts->second) {
        const std::string name = join({keys.begin() + parts->second, keys.end()}, ".");
        keys.erase(keys.begin() + parts->second, keys.end());
        keys.push_back(name);
    }
    assignAt(scenario, keys, isJson ? parseJson(text) : Json(text));
}

void removeNulls(Json& scenario) {
    removeNullMembers(scenario, false);
    for (const auto& item : scenario.items()) removeNullMembers(item.value(), item.key() != "variants");
}

}  // namespace drawbench
