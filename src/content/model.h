// Models, which are meshes with materials, and operations on their geometry.
#pragma once

#include "scenario/material.h"

namespace drawbench {

// All of a model's triangles that have one material. Never empty.
struct Part {
    MeshRef mesh;
    Material material;

    bool operator==(const Part&) const = default;
};

struct Model {
    std::vector<Part> parts;

    bool operator==(const Model&) const = default;
};

using ModelRef = std::shared_ptr<const Model>;

// A model and where its instances stand.
struct PlacedModel {
    std::string name;
    ModelRef model;
    Placement placement;
};

// Whether some part is a card: a surface whose outline comes from its texture's alpha, as a leaf's does.
bool hasCards(const Model& model);

Box boundsOf(const Mesh& mesh);
Box boundsOf(const Model& model);

// Appends a transformed copy of `source`. A mirroring transform reverses the winding, so front faces stay in front.
void appendMesh(Mesh& target, const Mesh& source, const mat4& transform = mat4(1));

// Drops the vertices that no index names.
void removeUnusedVertices(Mesh& mesh);

Mesh withFlatNormals(const Mesh& mesh);

Model transformed(const Model& model, const mat4& transform);

// Places a model under any affine transforms. A Transform cannot mirror or shear, so mirrored instances share a
// mirrored copy of the model, and each sheared one gets a copy of its own. Instances of zero scale are dropped.
std::vector<PlacedModel> placeModel(const std::string& name, const ModelRef& model, std::vector<Transform> transforms,
                                    bool allowPacking);

Transform rowsOf(const mat4& matrix);
mat4 matrixOf(const Transform& rows);

}  // namespace drawbench
