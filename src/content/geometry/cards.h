// Mesh reduction for LODs. A card is a piece of geometry whose shape comes from its texture's alpha, like a leaf's
// quad.
#pragma once

#include "protocol/assets.h"

namespace drawbench {

// The indices of each card: a set of triangles joined by corners with the same position and texture coordinate.
std::vector<std::vector<uint>> findCards(const Mesh& mesh);

// Keeps `share` of the cards, evenly through the mesh, and scales each about its middle by `growth`.
Mesh thinCards(const Mesh& mesh, float share, float growth);

// Simplifies the mesh to about `share` of its triangles.
Mesh simplifyMesh(const Mesh& mesh, float share);

}  // namespace drawbench
