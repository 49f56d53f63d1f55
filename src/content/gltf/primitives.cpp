#include "content/gltf/primitives.h"

#include <algorithm>
#include <numeric>

#include "content/gltf/accessors.h"
#include "content/model.h"

namespace drawbench {
namespace {

std::vector<uint> triangleList(std::vector<uint> indices, int mode) {
    if (mode == TINYGLTF_MODE_TRIANGLES) {
        indices.resize(indices.size() / 3 * 3);
        return indices;
    }
    std::vector<uint> list;
    for (std::size_t i = 0; i + 2 < indices.size(); ++i) {
        const glm::uvec3 corners = mode == TINYGLTF_MODE_TRIANGLE_FAN
                                       ? glm::uvec3(indices[i + 1], indices[i + 2], indices[0])
                                       : glm::uvec3(indices[i], indices[i + 1 + i % 2], indices[i + 2 - i % 2]);
        // Strips are stitched together with triangles that repeat a vertex.
        if (corners.x == corners.y || corners.y == corners.z || corners.z == corners.x) continue;
        list.insert(list.end(), {corners.x, corners.y, corners.z});
    }
    return list;
}

}  // namespace

Mesh readPrimitive(const tinygltf::Model& file, const tinygltf::Primitive& primitive, const UvMapping& mapping) {
    const bool hasTriangles = primitive.mode >= TINYGLTF_MODE_TRIANGLES && primitive.mode <= TINYGLTF_MODE_TRIANGLE_FAN;
    if (!hasTriangles || !primitive.attributes.contains("POSITION")) return {};

    Mesh mesh;
    const auto read = [&](const std::string& name, const auto& store) {
        if (!primitive.attributes.contains(name)) return;
        const std::vector<vec4> values = readVectors(file, primitive.attributes.at(name));
        if (name == "POSITION") mesh.vertices.resize(values.size());
        if (values.size() != mesh.vertices.size())
            throw InputError("{} and POSITION differ in length; export the model again", name);
        for (std::size_t index = 0; index < values.size(); ++index) store(mesh.vertices[index], values[index]);
    };
    read("POSITION", [](Vertex& vertex, vec4 value) { vertex.position = value; });
    read("NORMAL", [](Vertex& vertex, vec4 value) { vertex.setNormal(value); });
    read("COLOR_0", [](Vertex& vertex, vec4 value) { vertex.color = fromLinear(value, false); });
    read(fmt::format("TEXCOORD_{}", mapping.set),
         [&](Vertex& vertex, vec4 value) { vertex.uv = mapping.transform * vec3(value.x, value.y, 1); });

    if (primitive.indices >= 0) {
        mesh.indices = readIndices(file, primitive.indices);
    } else {
        mesh.indices.resize(mesh.vertices.size());
        std::iota(mesh.indices.begin(), mesh.indices.end(), 0U);
    }
    if (std::ranges::any_of(mesh.indices, [&](uint index) { return index >= mesh.vertices.size(); })) {
        throw InputError("an index is beyond the mesh's {} vertices; export the model again", mesh.vertices.size());
    }
    mesh.indices = triangleList(std::move(mesh.indices), primitive.mode);
    if (mesh.indices.empty() || primitive.attributes.contains("NORMAL")) return mesh;
    return withFlatNormals(mesh);
}

}  // namespace drawbench
