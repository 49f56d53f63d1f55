#include "workflows/export.h"

#include <fmt/core.h>

#include "content/gltf/export.h"

namespace drawbench {

std::vector<ExportedMesh> exportMeshes(const Scene& scene, Library& library) {
    std::vector<ExportedMesh> meshes;
    std::map<std::string, int> uses;
    for (const SceneItem& item : scene.items) {
        for (std::size_t lod = 0; lod < item.lods.size(); ++lod) {
            // A billboard has no shape until its shader turns it to the camera.
            if (item.layer->lods[lod].billboard || item.lods[lod].parts.empty()) continue;
            const std::string stem = fileStem(fmt::format("{}-lod{}", item.name, lod));
            const int use = ++uses[stem];
            meshes.push_back(
                {use == 1 ? stem + ".glb" : fmt::format("{}.{}.glb", stem, use),
                 exportGlb(item.lods[lod], [&](const TextureSource& source) { return library.picture(source); })});
        }
    }
    return meshes;
}

}  // namespace drawbench
