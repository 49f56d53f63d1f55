#include "content/generated/shapes.h"

#include "base/picture.h"

namespace drawbench {

Vertex makeVertex(vec3 position, vec3 normal, vec2 uv, vec3 color) {
    Vertex vertex{.position = position, .uv = uv, .color = fromLinear(vec4(color, 1), false)};
    vertex.setNormal(normal);
    return vertex;
}

void addSheet(Mesh& mesh, glm::ivec2 cells, const std::function<Vertex(vec2)>& vertexAt) {
    const auto stride = static_cast<uint>(cells.x + 1);
    for (int y = 0; y <= cells.y; ++y) {
        for (int x = 0; x <= cells.x; ++x) {
            const auto here = static_cast<uint>(mesh.vertices.size());
            mesh.vertices.push_back(vertexAt(vec2(x, y) / vec2(cells)));
            if (x == cells.x || y == cells.y) continue;
            mesh.indices.insert(mesh.indices.end(),
                                {here, here + 1, here + stride + 1, here, here + stride + 1, here + stride});
        }
    }
}

void addCard(Mesh& mesh, vec3 centre, vec3 right, vec3 up, vec3 normal, vec3 color) {
    addSheet(mesh, {1, 1}, [&](vec2 at) {
        return makeVertex(centre + right * (2 * at.x - 1) + up * (2 * at.y - 1), normal, {at.x, 1 - at.y}, color);
    });
}

Mesh cubeMesh() {
    Mesh mesh;
    for (const vec3 normal :
         {vec3(1, 0, 0), vec3(-1, 0, 0), vec3(0, 1, 0), vec3(0, -1, 0), vec3(0, 0, 1), vec3(0, 0, -1)}) {
        const vec3 up = normal.y == 0 ? vec3(0, 0.5F, 0) : vec3(0, 0, -0.5F * normal.y);
        addCard(mesh, normal / 2.0F, cross(up, normal), up, normal);
    }
    return mesh;
}

Mesh quadMesh() {
    Mesh mesh;
    addCard(mesh, vec3(0), {0.5F, 0, 0}, {0, 0.5F, 0}, {0, 0, 1});
    return mesh;
}

}  // namespace drawbench
