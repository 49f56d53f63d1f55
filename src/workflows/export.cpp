#include "workflows/export.h"

#include <fmt/core.h>

#include "content/gltf/export.h"

namespace drawbench {

void exportMeshes(const Scene& scene, Library& library,
                  const std::function<void(const std::string& name, const std::string& glb)>& save) {
    std::map<std::string, int> uses;
    for (const SceneItem& item : scene.items) {
        for (std::size_t lod = 0; lod < item.lods.size(); ++lod) {
            // A billboard has no shape until its shader turns it to the camera.
            if (item.layer->lods[lod].billboard || item.lods[lod].parts.empty()) continue;
            const std::string stem = fileStem(fmt::format("{}-lod{}", item.name, lod));
            const int use = ++uses[stem];
            save(use == 1 ? stem + ".glb" : fmt::format("{}.{}.glb", stem, use),
                 exportGlb(item.lods[lod], [&](const TextureSource& source) { return library.picture(source); }));
        }
    }
}

}  // namespace drawbench
