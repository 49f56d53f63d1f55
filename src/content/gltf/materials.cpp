#include "content/gltf/materials.h"

#include <algorithm>

#include "content/gltf/accessors.h"

namespace drawbench {
namespace {

float numberIn(const tinygltf::Value& value, float fallback) {
    return value.IsNumber() ? static_cast<float>(value.GetNumberAsDouble()) : fallback;
}

vec2 pairIn(const tinygltf::Value& value, float fallback) {
    if (!value.IsArray() || value.ArrayLen() != 2) return vec2(fallback);
    return {numberIn(value.Get(0), fallback), numberIn(value.Get(1), fallback)};
}

vec4 colorOf(const std::vector<double>& factor) {
    vec4 color(0, 0, 0, 1);
    for (int index = 0; index < std::min<std::ptrdiff_t>(4, std::ssize(factor)); ++index) {
        color[index] = static_cast<float>(factor[static_cast<std::size_t>(index)]);
    }
    return color;
}

Wrap wrapOf(int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrap::Clamp;
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::Mirror : Wrap::Repeat;
}

UvMapping mappingOf(int set, const tinygltf::ExtensionMap& extensions) {
    const auto found = extensions.find("KHR_texture_transform");
    if (found == extensions.end() || !found->second.IsObject()) return {set};
    const tinygltf::Value& keys = found->second;
    const float angle = numberIn(keys.Get("rotation"), 0);
    const vec2 scale = pairIn(keys.Get("scale"), 1);
    // V points down, so a counter-clockwise turn takes +U towards -V.
    return {keys.Get("texCoord").IsInt() ? keys.Get("texCoord").GetNumberAsInt() : set,
            glm::mat3(vec3(std::cos(angle), -std::sin(angle), 0) * scale.x,
                      vec3(std::sin(angle), std::cos(angle), 0) * scale.y, vec3(pairIn(keys.Get("offset"), 0), 1))};
}

struct MaterialReader {
    void readTexture(int index, TextureSource& source) const {
        const tinygltf::Texture& texture = entry(file.textures, index, "texture");
        if (texture.source < 0)
            throw InputError("texture {} has no PNG or JPEG source; export it without KTX2 or WebP", index);
        const tinygltf::Image& image = entry(file.images, texture.source, "image");
        const auto bytes = images.find(texture.source);
        if (bytes != images.end()) source.encoded = bytes->second;
        source.file = image.uri.empty() ? FileRef{path, fmt::format("image {}", texture.source)}
                                        : FileRef{resolvePath(path.parent_path(), image.uri),
                                                  "a texture of " + path.filename().string()};
        if (texture.sampler < 0) return;
        const tinygltf::Sampler& sampler = entry(file.samplers, texture.sampler, "sampler");
        source.wrapU = wrapOf(sampler.wrapS);
        source.wrapV = wrapOf(sampler.wrapT);
    }

    void readTextures(const tinygltf::Material& source, GltfMaterial& result) const {
        std::optional<UvMapping> shared;
        const auto add = [&](const auto& reference, TextureSource& slot) {
            if (reference.index < 0) return;
            readTexture(reference.index, slot);
            const UvMapping mapping = mappingOf(reference.texCoord, reference.extensions);
            if (!shared) shared = mapping;
            if (*shared != mapping) notes.insert("all of a material's textures are mapped as its first one is");
        };
        add(source.pbrMetallicRoughness.baseColorTexture, result.material.albedo);
        add(source.normalTexture, result.material.normalMap);
        add(source.pbrMetallicRoughness.metallicRoughnessTexture, result.material.metallicRoughness);
        result.uv = shared.value_or(UvMapping{});
    }

    GltfMaterial read(const tinygltf::Material& source, std::size_t index) const {
        GltfMaterial result{defaultMaterial(source.name.empty() ? fmt::format("material{}", index) : source.name)};
        Material& material = result.material;
        std::ranges::replace(material.name, '.', '_');
        material.color = colorOf(source.pbrMetallicRoughness.baseColorFactor);
        material.metallic = static_cast<float>(source.pbrMetallicRoughness.metallicFactor);
        material.roughness = static_cast<float>(source.pbrMetallicRoughness.roughnessFactor);
        material.normalScale = static_cast<float>(source.normalTexture.scale);
        material.cutoff = static_cast<float>(source.alphaCutoff);
        // The factor scales the emissive texture, which is not sampled. Used alone, it would light the whole surface.
        if (source.emissiveTexture.index < 0) material.emissive = colorOf(source.emissiveFactor);
        if (source.emissiveTexture.index >= 0 || source.occlusionTexture.index >= 0) {
            notes.insert("emissive and occlusion textures are not sampled");
        }
        if (source.alphaMode == "MASK") material.alpha = AlphaMode::Clip;
        if (source.alphaMode == "BLEND") material.alpha = AlphaMode::Blend;
        if (source.doubleSided) material.sides = Sides::Both;
        if (source.extensions.contains("KHR_materials_unlit")) material.shading = Shading::Unlit;
        readTextures(source, result);
        return result;
    }

    const tinygltf::Model& file;
    const Path& path;
    const EncodedImages& images;
    std::set<std::string>& notes;
};

}  // namespace

std::vector<GltfMaterial> readMaterials(const tinygltf::Model& file, const Path& path, const EncodedImages& images,
                                        std::set<std::string>& notes) {
    const MaterialReader reader{file, path, images, notes};
    std::vector<GltfMaterial> materials;
    materials.reserve(file.materials.size());
    for (const tinygltf::Material& source : file.materials) materials.push_back(reader.read(source, materials.size()));
    return materials;
}

}  // namespace drawbench
