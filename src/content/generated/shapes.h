#pragma once

#include <functional>

#include "protocol/assets.h"

namespace drawbench {

// Its front faces cross(right, up), and the texture's top edge lies along +up. `right` and `up` reach the edges.
void addCard(Mesh& mesh, vec3 centre, vec3 right, vec3 up, vec3 normal, vec3 color = vec3(1));

// A sheet of cells.x by cells.y quads over [0, 1]². Its front faces cross(along x, along y).
void addSheet(Mesh& mesh, glm::ivec2 cells, const std::function<Vertex(vec2)>& vertexAt);

Vertex makeVertex(vec3 position, vec3 normal, vec2 uv, vec3 color = vec3(1));

Mesh cubeMesh();
Mesh quadMesh();

}  // namespace drawbench
