// `export`: a variant's trimmed and simplified meshes, as glTF files to take back to an engine.
#pragma once

#include <functional>

#include "content/scene.h"

namespace drawbench {

// Calls `save` with a file name and the file's bytes for each LOD of each model. No two names are the same.
void exportMeshes(const Scene& scene, Library& library,
                  const std::function<void(const std::string& name, const std::string& glb)>& save);

}  // namespace drawbench
