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

Box boundsOf(const Mesh& mesh);
Box boundsOf(const Model& model);

// Appends `source` as `transform` moves it. A mirroring transform keeps front faces in front.
void appendMesh(Mesh& target, const Mesh& source, const mat4& transform = mat4(1));

// Drops the vertices that no index names.
void removeUnusedVertices(Mesh& mesh);

Mesh withFlatNormals(const Mesh& mesh);

Model transformed(const Model& model, const mat4& transform);

// Instances of one model under any affine transforms. Mirrored ones get a mirrored copy of the model, and each sheared
// one a copy of its own, so that what remains is what a Transform allows. Those squashed flat to nothing are dropped.
std::vector<PlacedModel> placeModel(const std::string& name, const ModelRef& model, std::vector<Transform> transforms,
                                    bool allowPacking);

Transform rowsOf(const mat4& matrix);
mat4 matrixOf(const Transform& rows);

}  // namespace drawbench
