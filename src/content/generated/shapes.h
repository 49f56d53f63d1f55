// Building blocks for procedural meshes.
#pragma once

#include <functional>

#include "protocol/assets.h"

namespace drawbench {

// Adds a quad that faces cross(right, up), with the texture's top edge towards +up. `right` and `up` are half extents.
void addCard(Mesh& mesh, vec3 centre, vec3 right, vec3 up, vec3 normal, vec3 color = vec3(1));

// Adds a grid of cells.x by cells.y quads, calling vertexAt over [0, 1]². It faces cross(along x, along y).
void addSheet(Mesh& mesh, glm::ivec2 cells, const std::function<Vertex(vec2)>& vertexAt);

Vertex makeVertex(vec3 position, vec3 normal, vec2 uv, vec3 color = vec3(1));

Mesh cubeMesh();
Mesh quadMesh();

}  // namespace drawbench
