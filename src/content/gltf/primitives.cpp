#include "content/gltf/primitives.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <numeric>

#include "content/gltf/accessors.h"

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

Mesh withFlatNormals(const Mesh& mesh) {
    std::vector<Vertex> corners;
    corners.reserve(mesh.indices.size());
    for (const uint index : mesh.indices) corners.push_back(mesh.vertices[index]);
    for (std::size_t first = 0; first < corners.size(); first += 3) {
        const vec3 origin = corners[first].position;
        const vec3 normal = cross(corners[first + 1].position - origin, corners[first + 2].position - origin);
        for (std::size_t corner = first; corner < first + 3; ++corner) corners[corner].setNormal(normal);
    }
    Mesh flat{.indices = std::vector<uint>(corners.size())};
    flat.vertices.resize(meshopt_generateVertexRemap(flat.indices.data(), nullptr, corners.size(), corners.data(),
                                                     corners.size(), sizeof(Vertex)));
    meshopt_remapVertexBuffer(flat.vertices.data(), corners.data(), corners.size(), sizeof(Vertex),
                              flat.indices.data());
    return flat;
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
