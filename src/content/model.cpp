#include "content/model.h"

#include <meshoptimizer.h>

#include <glm/gtc/matrix_transform.hpp>

namespace drawbench {
namespace {

bool shears(const glm::mat3& linear) {
    const auto slanted = [&](int a, int b) {
        return std::abs(dot(linear[a], linear[b])) > 1e-4F * length(linear[a]) * length(linear[b]);
    };
    return slanted(0, 1) || slanted(1, 2) || slanted(2, 0);
}

}  // namespace

bool hasCards(const Model& model) {
    return std::ranges::any_of(model.parts, [](const Part& part) { return part.material.isCard(); });
}

Box boundsOf(const Mesh& mesh) {
    Box box;
    for (const Vertex& vertex : mesh.vertices) box.include(vertex.position);
    return box;
}

Box boundsOf(const Model& model) {
    Box box;
    for (const Part& part : model.parts) box.include(boundsOf(*part.mesh));
    return box;
}

void appendMesh(Mesh& target, const Mesh& source, const mat4& transform) {
    const Transform rows = rowsOf(transform);
    const bool mirrors = determinant(glm::mat3(transform)) < 0;
    const auto base = static_cast<uint>(target.vertices.size());
    for (Vertex vertex : source.vertices) {
        vertex.position = transformPoint(rows, vertex.position);
        vertex.setNormal(transformNormal(rows, vertex.unitNormal()) * (mirrors ? -1.0F : 1.0F));
        target.vertices.push_back(vertex);
    }
    for (std::size_t first = 0; first < source.indices.size(); first += 3) {
        for (const std::size_t corner : {0, mirrors ? 2 : 1, mirrors ? 1 : 2}) {
            target.indices.push_back(base + source.indices[first + corner]);
        }
    }
}

void removeUnusedVertices(Mesh& mesh) {
    mesh.vertices.resize(meshopt_optimizeVertexFetch(mesh.vertices.data(), mesh.indices.data(), mesh.indices.size(),
                                                     mesh.vertices.data(), mesh.vertices.size(), sizeof(Vertex)));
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

Model transformed(const Model& model, const mat4& transform) {
    Model result = model;
    for (Part& part : result.parts) {
        auto mesh = std::make_shared<Mesh>();
        appendMesh(*mesh, *part.mesh, transform);
        part.mesh = mesh;
    }
    return result;
}

std::vector<PlacedModel> placeModel(const std::string& name, const ModelRef& model, std::vector<Transform> transforms,
                                    bool allowPacking) {
    std::vector<PlacedModel> placed;
    const auto add = [&](ModelRef drawn, std::vector<Transform> instances) {
        placed.push_back({name, std::move(drawn),
                          std::make_shared<const PlacedInstances>(arrange(std::move(instances), allowPacking))});
    };
    const mat4 mirror = glm::scale(mat4(1), {-1, 1, 1});
    std::vector<Transform> mirrored;
    std::erase_if(transforms, [&](const Transform& transform) {
        const mat4 matrix = matrixOf(transform);
        const glm::mat3 linear(matrix);
        if (shears(linear)) {
            add(std::make_shared<const Model>(transformed(*model, mat4(linear))),
                {uprightTransform(originOf(transform), {1, 0})});
        } else if (determinant(linear) < 0) {
            mirrored.push_back(rowsOf(matrix * mirror));
        } else {
            return scaleOf(transform) == 0;
        }
        return true;
    });
    if (!transforms.empty()) add(model, std::move(transforms));
    if (!mirrored.empty()) add(std::make_shared<const Model>(transformed(*model, mirror)), std::move(mirrored));
    return placed;
}

Transform rowsOf(const mat4& matrix) {
    const mat4 rows = transpose(matrix);
    return {rows[0], rows[1], rows[2]};
}

mat4 matrixOf(const Transform& rows) {
    return transpose(mat4(rows.x, rows.y, rows.z, vec4(0, 0, 0, 1)));
}

}  // namespace drawbench
