// Maps a struct to a JSON object and back, from one list of its keys, so that reading and writing cannot disagree. The
// list is a function `void mapKeys(JsonMapper&, Struct&)`.
#pragma once

#include <functional>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "results/variant_result.h"

namespace drawbench {

// Gives what is written for the name of a picture.
using PictureWriter = std::function<Json(const std::string& name)>;

class JsonMapper {
public:
    // The JSON must have passed its schema. Reading takes each known key out of it, which leaves the unknown ones.
    template <class Value>
    static void read(Json& json, Value& value) {
        JsonMapper(json, nullptr).convert(value);
    }

    template <class Value>
    static Json write(Value value, const PictureWriter& writePicture) {
        Json json;
        JsonMapper(json, &writePicture).convert(value);
        return json;
    }

    bool isReading() const { return writePicture_ == nullptr; }

    // Whether the object has this key. When it is being written, the caller decides.
    bool has(const char* key, bool written) const { return isReading() ? json_.contains(key) : written; }

    // The same, for a key whose value is an object and not null.
    bool hasObject(const char* key, bool written) const {
        return has(key, written) && (!isReading() || json_[key].is_object());
    }

    // An empty optional is written as null. A key that is absent leaves the value as it is, but a double then reads as
    // if it were null, so that no default is shown as a measurement.
    template <class Value>
    void key(const char* key, Value& value, bool written = true) {
        if constexpr (std::is_same_v<Value, double>) {
            if (isReading()) value = HUGE_VAL;
        }
        descend(key, written, [&](JsonMapper& child) { child.convert(value); });
    }

    // The same, but an empty optional is left out.
    template <class Value>
    void keyIfSet(const char* name, std::optional<Value>& value) {
        key(name, value, value.has_value());
    }

    void picture(const char* name, std::string& file, bool written = true) {
        key(name, file, written);
        if (!isReading() && written && !file.empty()) json_[name] = (*writePicture_)(file);
    }

    // For an object that has no struct of its own.
    void object(const char* key, const std::function<void(JsonMapper&)>& mapItsKeys) {
        descend(key, true, [&](JsonMapper& child) { child.convertObject(mapItsKeys); });
    }

    // It comes last in a struct's keys, and keeps those that were not named. That includes the keys of nested structs,
    // but not those of items in arrays or in maps with free names.
    void unknownKeys(UnknownKeys& unknown) {
        if (isReading() && !json_.empty()) unknown = std::make_shared<const Json>(std::exchange(json_, Json::object()));
        if (!isReading() && unknown) json_.update(*unknown, true);
    }

private:
    JsonMapper(Json& json, const PictureWriter* writePicture) : json_(json), writePicture_(writePicture) {}

    void descend(const char* key, bool written, const std::function<void(JsonMapper&)>& visit) {
        if (!has(key, written)) return;
        JsonMapper child(json_[key], writePicture_);
        at(key, [&] { visit(child); });
        if (isReading() && (!child.json_.is_object() || child.json_.empty())) json_.erase(key);
    }

    void convertObject(const std::function<void(JsonMapper&)>& mapItsKeys) {
        if (!isReading()) json_ = Json::object();
        mapItsKeys(*this);
    }

    template <class Value>
    void convert(std::optional<Value>& value) {
        if (isReading() && !json_.is_null()) value.emplace();
        if (value) convert(*value);
    }

    template <class Item>
    void convert(std::vector<Item>& items) {
        if (isReading()) {
            items.resize(json_.size());
        } else {
            json_ = Json::array_t(items.size());
        }
        for (std::size_t index = 0; index < items.size(); ++index)
            JsonMapper(json_[index], writePicture_).convert(items[index]);
    }

    template <class Value>
    void convert(std::map<std::string, Value>& members) {
        if (isReading()) {
            for (auto& member : json_.items()) read(member.value(), members[member.key()]);
            json_.clear();
            return;
        }
        json_ = Json::object();
        for (auto& [name, value] : members) JsonMapper(json_[name], writePicture_).convert(value);
    }

    // A part of a scenario stays JSON.
    void convert(std::shared_ptr<const Json>& document) {
        if (isReading()) {
            document = std::make_shared<const Json>(std::exchange(json_, nullptr));
        } else {
            json_ = document ? *document : Json::object();
        }
    }

    template <class Value>
    void convert(Value& value) {
        if constexpr (std::is_class_v<Value> && !std::is_same_v<Value, std::string>) {
            convertObject([&](JsonMapper& self) { mapKeys(self, value); });
        } else if (isReading()) {
            value = plainValue<Value>();
        } else {
            json_ = plainJson(value);
        }
    }

    template <class Value>
    Value plainValue() const {
        if constexpr (std::is_enum_v<Value>) {
            if (const auto named = enumeratorNamed<Value>(plainText(json_))) return *named;
            throw InputError("\"{:.60}\" is unknown; if a later drawbench wrote this report, upgrade to read it",
                             plainText(json_));
        } else if constexpr (std::is_same_v<Value, std::string> || std::is_same_v<Value, bool>) {
            return json_.get<Value>();
        } else if (json_.is_null()) {
            // JSON has no infinity, so a ratio to zero is stored as null. For a whole number, this gives 0.
            return std::numeric_limits<Value>::infinity();
        } else {
            const double most =
                std::is_integral_v<Value> && sizeof(Value) == 8 ? 0x1p53 : std::numeric_limits<Value>::max();
            return static_cast<Value>(
                std::clamp<double>(json_.get<double>(), std::numeric_limits<Value>::lowest(), most));
        }
    }

    template <class Value>
    static Json plainJson(const Value& value) {
        if constexpr (std::is_enum_v<Value>) {
            return nameOf(value);
        } else if constexpr (std::is_same_v<Value, float>) {
            // These are sensors' readings, and more digits would show only the float's own rounding.
            return jsonNumber(value, 5);
        } else if constexpr (std::is_same_v<Value, double>) {
            return jsonNumber(value);
        } else {
            return value;
        }
    }

    Json& json_;
    // Null while reading.
    const PictureWriter* writePicture_;
};

// A map from enumerators is an object with their names as its keys.
template <class Enum, class Value>
void mapKeys(JsonMapper& json, std::map<Enum, Value>& members) {
    for (const auto& [enumerator, name] : namesOf(Enum{})) {
        if (json.has(name, members.contains(enumerator))) json.key(name, members[enumerator]);
    }
}

}  // namespace drawbench
