#include "content/gltf/gltf.h"

#include <algorithm>
#include <cstring>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "base/json.h"
#include "base/text.h"
#include "content/gltf/accessors.h"
#include "content/gltf/primitives.h"

namespace drawbench {
namespace {

constexpr std::size_t kMaxFlattenedVertices = 200'000'000;

tinygltf::FsCallbacks callbacksFor(const FileReader& read) {
    return {[](const std::string& name, void*) {
                std::error_code ignored;
                return std::filesystem::is_regular_file(resolvePath({}, name), ignored);
            },
            [](const std::string& name, void*) { return name; },
            [](std::vector<unsigned char>* bytes, std::string*, const std::string& name, void* reader) {
                const std::string text =
                    at(name, [&] { return (*static_cast<FileReader*>(reader))(resolvePath({}, name)); });
                bytes->assign(text.begin(), text.end());
                return true;
            },
            nullptr, const_cast<FileReader*>(&read)};
}

void refuseUnsupportedExtensions(const tinygltf::Model& file) {
    const std::set<std::string> supported{"KHR_texture_transform", "KHR_mesh_quantization", "KHR_materials_unlit",
                                          "KHR_lights_punctual", "EXT_mesh_gpu_instancing"};
    for (const std::string& name : file.extensionsRequired) {
        if (!supported.contains(name))
            throw InputError("needs {}, which is not supported; export the model without it", name);
    }
}

// tinygltf follows nested values by recursion, which would overflow the stack.
void refuseDeepNesting(std::string_view file) {
    constexpr std::size_t kGlbHeader = 20;
    if (file.starts_with("glTF") && file.size() >= kGlbHeader) {
        std::uint32_t length = 0;
        std::memcpy(&length, &file[12], sizeof length);
        file = file.substr(kGlbHeader, length);
    }
    limitNesting(file);
}

tinygltf::Model parse(const Path& path, const FileReader& read, EncodedImages& images) {
    const std::string bytes = read(path);
    refuseDeepNesting(bytes);
    tinygltf::TinyGLTF parser;
    parser.SetFsCallbacks(callbacksFor(read));
    parser.SetImageLoader(
        [](tinygltf::Image*, int index, std::string*, std::string*, int, int, const unsigned char* data, int size,
           void* kept) {
            (*static_cast<EncodedImages*>(kept))[index] = std::make_shared<const std::string>(data, data + size);
            return true;
        },
        &images);
    tinygltf::Model file;
    std::string error;
    std::string warning;
    const std::string folder = (path.parent_path() / ".").string();
    const auto size = static_cast<unsigned>(bytes.size());
    const bool parsed =
        bytes.starts_with("glTF")
            ? parser.LoadBinaryFromMemory(&file, &error, &warning, reinterpret_cast<const unsigned char*>(bytes.data()),
                                          size, folder)
            : parser.LoadASCIIFromString(&file, &error, &warning, bytes.data(), size, folder);
    refuseUnsupportedExtensions(file);
    if (!parsed) {
        throw InputError("not a complete glTF 2.0 model ({:.200}); export it again as .glb",
                         trimmed(split(error, '\n').front()));
    }
    return file;
}

mat4 compose(vec3 translation, vec4 rotation, vec3 scale) {
    const glm::quat turn = normalize(glm::quat(rotation.w, rotation.x, rotation.y, rotation.z));
    return glm::scale(glm::translate(mat4(1), translation) * mat4_cast(turn), scale);
}

mat4 parentFromNode(const tinygltf::Node& node) {
    if (node.matrix.size() == 16) return {glm::make_mat4(node.matrix.data())};
    return compose(node.translation.size() == 3 ? vec3(glm::make_vec3(node.translation.data())) : vec3(0),
                   node.rotation.size() == 4 ? vec4(glm::make_vec4(node.rotation.data())) : vec4(0, 0, 0, 1),
                   node.scale.size() == 3 ? vec3(glm::make_vec3(node.scale.data())) : vec3(1));
}

// The node's instance transforms from EXT_mesh_gpu_instancing, or a single identity without that extension.
std::vector<mat4> nodeFromInstances(const tinygltf::Model& file, const tinygltf::Node& node) {
    const auto extension = node.extensions.find("EXT_mesh_gpu_instancing");
    if (extension == node.extensions.end() || !extension->second.Has("attributes")) return {mat4(1)};
    const tinygltf::Value& attributes = extension->second.Get("attributes");
    const auto read = [&](const char* name) {
        return attributes.Has(name) ? readVectors(file, attributes.Get(name).GetNumberAsInt()) : std::vector<vec4>();
    };
    auto translations = read("TRANSLATION");
    auto rotations = read("ROTATION");
    auto scales = read("SCALE");
    std::vector<mat4> instances(std::max({translations.size(), rotations.size(), scales.size()}));
    translations.resize(instances.size(), vec4(0));
    rotations.resize(instances.size(), vec4(0, 0, 0, 1));
    scales.resize(instances.size(), vec4(1));
    for (std::size_t i = 0; i < instances.size(); ++i) instances[i] = compose(translations[i], rotations[i], scales[i]);
    return instances;
}

std::vector<int> rootNodes(const tinygltf::Model& file) {
    if (!file.scenes.empty()) return entry(file.scenes, std::max(0, file.defaultScene), "scene").nodes;
    std::set<int> roots;
    for (int node = 0; node < std::ssize(file.nodes); ++node) roots.insert(node);
    for (const tinygltf::Node& node : file.nodes) {
        for (const int child : node.children) roots.erase(child);
    }
    return {roots.begin(), roots.end()};
}

void placeNodes(const tinygltf::Model& file, GltfScene& scene) {
    std::vector<std::pair<int, mat4>> pending;
    for (const int root : rootNodes(file)) pending.emplace_back(root, mat4(1));
    std::set<int> visited;
    for (std::size_t next = 0; next < pending.size(); ++next) {
        const auto [index, worldFromParent] = pending[next];
        const tinygltf::Node& node = entry(file.nodes, index, "node");
        if (!visited.insert(index).second)
            throw InputError("node {} has two parents or is its own ancestor; export the model again", index);
        const mat4 worldFromNode = worldFromParent * parentFromNode(node);
        for (const int child : node.children) pending.emplace_back(child, worldFromNode);
        if (node.mesh < 0) continue;
        entry(file.meshes, node.mesh, "mesh");
        if (node.skin >= 0) scene.notes.insert("skins are not applied, so skinned meshes stand in their bind pose");
        for (const mat4& instance : nodeFromInstances(file, node)) {
            // glTF ignores the transform of a skinned node.
            const Transform rows = rowsOf(node.skin >= 0 ? instance : worldFromNode * instance);
            if (!std::isfinite(scaleOf(rows) + length(originOf(rows))))
                throw InputError("node {} has a transform that is not finite", index);
            scene.meshes[static_cast<std::size_t>(node.mesh)].nodes.push_back(rows);
        }
    }
}

void readMeshes(const tinygltf::Model& file, const std::vector<GltfMaterial>& materials, GltfScene& scene) {
    const GltfMaterial unnamed{defaultMaterial("default")};
    for (std::size_t index = 0; index < file.meshes.size(); ++index) {
        GltfMesh& mesh = scene.meshes[index];
        if (mesh.nodes.empty()) continue;
        mesh.name = file.meshes[index].name.empty() ? fmt::format("mesh{}", index) : file.meshes[index].name;
        for (const tinygltf::Primitive& primitive : file.meshes[index].primitives) {
            const GltfMaterial& material =
                primitive.material < 0 ? unnamed : entry(materials, primitive.material, "material");
            const auto triangles = std::make_shared<const Mesh>(
                at(mesh.name, [&] { return readPrimitive(file, primitive, material.uv); }));
            if (!primitive.targets.empty()) scene.notes.insert("morph targets are not applied");
            if (triangles->indices.empty()) {
                scene.notes.insert("points and lines are not drawn");
            } else {
                mesh.primitives.emplace_back(primitive.material, Part{triangles, material.material});
            }
        }
    }
    std::erase_if(scene.meshes, [](const GltfMesh& mesh) { return mesh.primitives.empty(); });
}

// Collects triangles into one part for each material.
class ModelBuilder {
public:
    void add(const GltfMesh& mesh, const mat4& transform) {
        for (const auto& [material, part] : mesh.primitives) {
            std::shared_ptr<Mesh>& merged = meshes_[material];
            if (!merged) model.parts.push_back({merged = std::make_shared<Mesh>(), part.material});
            appendMesh(*merged, *part.mesh, transform);
        }
    }

    Model model;

private:
    std::map<int, std::shared_ptr<Mesh>> meshes_;
};

}  // namespace

GltfScene loadGltf(const Path& file, const FileReader& read) {
    EncodedImages images;
    const tinygltf::Model parsed = parse(file, read, images);
    GltfScene scene{std::vector<GltfMesh>(parsed.meshes.size())};
    placeNodes(parsed, scene);
    readMeshes(parsed, readMaterials(parsed, file, images, scene.notes), scene);
    if (scene.meshes.empty()) {
        throw InputError("its scene holds no triangles, and points and lines are not drawn; export a triangle mesh");
    }
    return scene;
}

Model flatten(const GltfScene& scene) {
    std::size_t vertices = 0;
    for (const GltfMesh& mesh : scene.meshes) {
        for (const auto& primitive : mesh.primitives)
            vertices += mesh.nodes.size() * primitive.second.mesh->vertices.size();
    }
    if (vertices > kMaxFlattenedVertices) {
        throw InputError("as one model it has {} vertices, over the limit of {}; set `level` to true",
                         grouped(vertices), grouped(kMaxFlattenedVertices));
    }
    ModelBuilder builder;
    for (const GltfMesh& mesh : scene.meshes) {
        for (const Transform& node : mesh.nodes) builder.add(mesh, matrixOf(node));
    }
    return builder.model;
}

std::vector<PlacedModel> instancesOf(const GltfScene& scene) {
    std::vector<PlacedModel> placed;
    for (const GltfMesh& mesh : scene.meshes) {
        ModelBuilder builder;
        builder.add(mesh, mat4(1));
        // Instances are not packed, because that would round their scale and open cracks between a level's walls.
        std::ranges::move(placeModel(mesh.name, std::make_shared<const Model>(builder.model), mesh.nodes, false),
                          std::back_inserter(placed));
    }
    return placed;
}

}  // namespace drawbench
