#include "content/gltf/export.h"

#include <tiny_gltf.h>

#include <cstring>
#include <span>
#include <sstream>

namespace drawbench {
namespace {

class Exporter {
public:
    Exporter() {
        file.asset.generator = "drawbench";
        file.buffers.resize(1);
        file.meshes.resize(1);
        file.nodes.emplace_back().mesh = 0;
        file.scenes.emplace_back().nodes = {0};
        file.defaultScene = 0;
    }

    void add(const Part& part, const PictureRef& albedo) {
        const Mesh& mesh = *part.mesh;
        tinygltf::Primitive& primitive = file.meshes[0].primitives.emplace_back();
        primitive.mode = TINYGLTF_MODE_TRIANGLES;
        const auto attribute = [&](const char* name, int type, const auto& valueOf) {
            std::vector<decltype(valueOf(Vertex()))> values(mesh.vertices.size());
            std::ranges::transform(mesh.vertices, values.begin(), valueOf);
            primitive.attributes[name] = addAccessor(values, type, TINYGLTF_COMPONENT_TYPE_FLOAT);
        };
        attribute("POSITION", TINYGLTF_TYPE_VEC3, [](const Vertex& vertex) { return vertex.position; });
        const Box box = boundsOf(mesh);
        file.accessors.back().minValues = {box.low.x, box.low.y, box.low.z};
        file.accessors.back().maxValues = {box.high.x, box.high.y, box.high.z};
        attribute("NORMAL", TINYGLTF_TYPE_VEC3, [](const Vertex& vertex) { return normalize(vertex.unitNormal()); });
        attribute("TEXCOORD_0", TINYGLTF_TYPE_VEC2, [](const Vertex& vertex) { return vertex.uv; });
        attribute("COLOR_0", TINYGLTF_TYPE_VEC4, [](const Vertex& vertex) { return vec4(vertex.color) / 255.0F; });
        primitive.indices = addAccessor(mesh.indices, TINYGLTF_TYPE_SCALAR, TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);
        primitive.material = addMaterial(part.material, albedo);
    }

    tinygltf::Model file;

private:
    template <class Items>
    int addView(const Items& items) {
        std::vector<unsigned char>& data = file.buffers[0].data;
        tinygltf::BufferView& view = file.bufferViews.emplace_back();
        view.buffer = 0;
        view.byteOffset = (data.size() + 3) / 4 * 4;
        view.byteLength = std::span(items).size_bytes();
        data.resize(view.byteOffset + view.byteLength);
        std::memcpy(&data[view.byteOffset], items.data(), view.byteLength);
        return static_cast<int>(file.bufferViews.size()) - 1;
    }

    template <class Items>
    int addAccessor(const Items& items, int type, int componentType) {
        tinygltf::Accessor& accessor = file.accessors.emplace_back();
        accessor.bufferView = addView(items);
        accessor.count = items.size();
        accessor.type = type;
        accessor.componentType = componentType;
        return static_cast<int>(file.accessors.size()) - 1;
    }

    int addMaterial(const Material& source, const PictureRef& albedo) {
        static const std::map<Wrap, int> wraps{{Wrap::Repeat, TINYGLTF_TEXTURE_WRAP_REPEAT},
                                               {Wrap::Clamp, TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE},
                                               {Wrap::Mirror, TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT}};
        static const std::map<AlphaMode, const char*> alphaModes{{AlphaMode::Opaque, "OPAQUE"},
                                                                 {AlphaMode::Clip, "MASK"},
                                                                 {AlphaMode::Blend, "BLEND"},
                                                                 {AlphaMode::Coverage, "MASK"}};
        tinygltf::Material& material = file.materials.emplace_back();
        material.name = source.name;
        material.alphaMode = alphaModes.at(source.alpha);
        material.alphaCutoff = source.cutoff;
        material.doubleSided = source.sides != Sides::Front;
        const vec4 color = glm::min(source.color, 1.0F);
        material.pbrMetallicRoughness.baseColorFactor = {color.r, color.g, color.b, color.a};
        material.pbrMetallicRoughness.metallicFactor = source.metallic;
        material.pbrMetallicRoughness.roughnessFactor = source.roughness;
        if (albedo) {
            const auto index = static_cast<int>(file.textures.size());
            material.pbrMetallicRoughness.baseColorTexture.index = index;
            tinygltf::Texture& texture = file.textures.emplace_back();
            texture.source = texture.sampler = index;
            file.images.emplace_back().bufferView = addView(encodePng(*albedo));
            file.images.back().mimeType = "image/png";
            file.samplers.emplace_back().wrapS = wraps.at(source.albedo.wrapU);
            file.samplers.back().wrapT = wraps.at(source.albedo.wrapV);
        }
        return static_cast<int>(file.materials.size()) - 1;
    }
};

}  // namespace

std::string exportGlb(const Model& model, const std::function<PictureRef(const TextureSource&)>& pictureOf) {
    Exporter exporter;
    for (const Part& part : model.parts) exporter.add(part, pictureOf(part.material.albedo));
    std::ostringstream bytes;
    tinygltf::TinyGLTF().WriteGltfSceneToStream(&exporter.file, bytes, false, true);
    return bytes.str();
}

}  // namespace drawbench
