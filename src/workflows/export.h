// `export`: a variant's trimmed and simplified meshes, as glTF files to take back to an engine.
#pragma once

#include "content/scene.h"

namespace drawbench {

struct ExportedMesh {
    std::string fileName;
    std::string glb;
};

// One for each LOD of each model. No two names are the same.
std::vector<ExportedMesh> exportMeshes(const Scene& scene, Library& library);

}  // namespace drawbench
