#include "scenario/material.h"

#include "base/text.h"
#include "scenario/reader.h"
#include "scenario/schema.h"

namespace drawbench {
namespace {

void requireIdentifier(const std::string& name, const Reader& place) {
    const auto allowed = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
    if (!std::ranges::all_of(name, allowed) || (name[0] >= '0' && name[0] <= '9')) {
        place.fail("a shader cannot use this name; keep to letters, digits and _");
    }
}

class EditReader {
public:
    explicit EditReader(const Reader& keys) : keys_(keys) {
        readLook();
        readState();
        readSampling();
        readShaderInputs();
    }

    MaterialEdits edits;

private:
    template <class Value, class Member = Value>
    void set(const char* key, Member Material::* member) {
        if (keys_.has(key))
            edits.emplace_back([member, value = keys_[key].as<Value>()](Material& m) { m.*member = value; });
    }

    template <class Value>
    void read(const char* key, Value Material::* member) {
        set<Value>(key, member);
    }

    void readTexture(const char* key, TextureSource Material::* member) {
        if (!keys_.has(key)) return;
        const auto file = keys_[key].json() == "none" ? std::nullopt : keys_.find<FileRef>(key);
        edits.emplace_back([=](Material& material) {
            (material.*member).file = file;
            (material.*member).encoded = nullptr;
            (material.*member).picture = nullptr;
        });
    }

    void readShader() {
        if (!keys_.has("shader")) return;
        const auto name = keys_["shader"].as<std::string>();
        const Shading shading = enumeratorNamed<Shading>(name).value_or(Shading::Custom);
        const FileRef file = shading == Shading::Custom ? keys_["shader"].as<FileRef>() : FileRef{};
        if (shading == Shading::Custom && !file.path.has_extension()) {
            std::vector<std::string> builtIn;
            for (const auto& [value, itsName] : namesOf(Shading{})) builtIn.emplace_back(itsName);
            keys_["shader"].fail(
                fmt::format("\"{}\" is neither built in nor a file; {}", name, suggest(name, builtIn)));
        }
        edits.emplace_back([=](Material& material) {
            material.shading = shading;
            material.shaderFile = file;
        });
    }

    void readLook() {
        readShader();
        read("color", &Material::color);
        readTexture("texture", &Material::albedo);
        readTexture("normal_texture", &Material::normalMap);
        readTexture("metallic_roughness_texture", &Material::metallicRoughness);
        read("metallic", &Material::metallic);
        read("roughness", &Material::roughness);
        read("emissive", &Material::emissive);
        read("vertex_colors", &Material::vertexColors);
        read("season", &Material::season);
        read("season_color", &Material::seasonColor);
        read("atlas_cells", &Material::atlasCells);
        read("back_faces", &Material::backFaces);
        read("lighting", &Material::lighting);
        read("trim", &Material::trim);
        read("trim_corners", &Material::trimCorners);
        read("trim_pieces", &Material::trimPieces);
        read("thin", &Material::thin);
    }

    void readState() {
        read("alpha", &Material::alpha);
        read("cutoff", &Material::cutoff);
        set<bool>("depth_write", &Material::depthWrite);
        read("sides", &Material::sides);
        read("depth_bias", &Material::depthBias);
        read("depth_bias_slope", &Material::depthBiasSlope);
        read("order", &Material::order);
        read("prepass", &Material::prepass);
        read("stencil", &Material::stencil);
    }

    void readSampling() {
        read("filter", &Material::filter);
        read("anisotropy", &Material::anisotropy);
        read("mipmaps", &Material::mipmaps);
        read("mip_bias", &Material::mipBias);
        read("max_mip", &Material::maxMip);
        read("max_texture_size", &Material::maxTextureSize);
        read("compression", &Material::compression);
        read("bleed", &Material::bleed);
    }

    template <class Value, class Read>
    void readNamed(const char* key, std::map<std::string, Value> Material::* member, const Read& readValue) {
        for (const auto& entry : keys_.members(key)) {
            requireIdentifier(entry.first, entry.second);
            edits.emplace_back([member, name = entry.first, value = readValue(entry.second)](Material& material) {
                (material.*member)[name] = value;
            });
        }
    }

    void readShaderInputs() {
        read("precision", &Material::precision);
        read("entry", &Material::entry);
        set<FileRef>("vertex_hook", &Material::vertexHook);
        read("hook_reach", &Material::hookReach);
        readNamed("defines", &Material::defines, [](const Reader& value) {
            if (value.json().is_boolean()) return value.as<bool>() ? std::optional<std::string>("1") : std::nullopt;
            const std::string text = plainText(value.json());
            if (text.find_first_of("\r\n") != std::string::npos) value.fail("a macro must fit on one line");
            return std::optional(text);
        });
        readNamed("parameters", &Material::parameters, [](const Reader& value) {
            if (value.json().is_string()) return Parameter{value.as<vec4>(), 4};
            if (value.json().is_number()) return Parameter{vec4(value.as<float>()), 1};
            return Parameter{value.numbers(0), static_cast<int>(value.json().size())};
        });
        readNamed("textures", &Material::textures, [](const Reader& value) {
            if (value.json().is_string()) return TextureSource{value.as<FileRef>()};
            return TextureSource{.file = value["file"].as<FileRef>(), .srgb = value.find<bool>("srgb").value_or(true)};
        });
    }

    const Reader& keys_;
};

void applyEdits(const MaterialEdits& edits, Material& material) {
    for (const auto& edit : edits) edit(material);
}

}  // namespace

Material defaultMaterial(std::string name) {
    static const Material defaults = [] {
        const Json& schema = scenarioSchema()["$defs"]["material"];
        const Json keys = defaultsOf(schema);
        const Path folder;
        Material material;
        applyEdits(EditReader(Reader(keys, schema, folder)).edits, material);
        return material;
    }();
    Material material = defaults;
    material.name = std::move(name);
    return material;
}

MaterialOverrides readMaterialOverrides(const Reader& owner) {
    MaterialOverrides overrides{.key = owner.key()};
    if (owner.has("material")) overrides.all = EditReader(owner["material"]).edits;
    for (const auto& [name, keys] : owner.members("materials")) overrides.named[name] = EditReader(keys).edits;
    return overrides;
}

void MaterialOverrides::applyTo(Material& material) const {
    applyEdits(all, material);
    if (const auto edits = named.find(material.name); edits != named.end()) applyEdits(edits->second, material);
}

}  // namespace drawbench
