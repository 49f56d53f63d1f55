#include "content/geometry/cards.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <boost/pending/disjoint_sets.hpp>
#include <numeric>

#include "content/model.h"

namespace drawbench {

std::vector<std::vector<uint>> findCards(const Mesh& mesh) {
    const std::array streams{meshopt_Stream{&mesh.vertices[0].position, sizeof(vec3), sizeof(Vertex)},
                             meshopt_Stream{&mesh.vertices[0].uv, sizeof(vec2), sizeof(Vertex)}};
    std::vector<uint> welded(mesh.indices.size());
    meshopt_generateShadowIndexBufferMulti(welded.data(), mesh.indices.data(), mesh.indices.size(),
                                           mesh.vertices.size(), streams.data(), streams.size());
    boost::disjoint_sets_with_storage<> joined(mesh.vertices.size());
    for (std::size_t corner = 0; corner < welded.size(); ++corner)
        joined.union_set(welded[corner], welded[corner - corner % 3]);

    std::vector<std::vector<uint>> cards;
    std::vector<std::size_t> cardOfRoot(mesh.vertices.size(), SIZE_MAX);
    for (std::size_t corner = 0; corner < welded.size(); ++corner) {
        std::size_t& card = cardOfRoot[joined.find_set(std::size_t{welded[corner]})];
        if (card == SIZE_MAX) {
            card = cards.size();
            cards.emplace_back();
        }
        cards[card].push_back(mesh.indices[corner]);
    }
    return cards;
}

Mesh thinCards(const Mesh& mesh, float share, float growth) {
    const auto cards = findCards(mesh);
    // Cards are chosen by hash, since taking every nth could strip one branch bare. A larger share keeps every card
    // that a smaller one does.
    std::vector<uint> kept(cards.size());
    std::iota(kept.begin(), kept.end(), 0U);
    std::ranges::sort(kept, {}, [](uint card) { return hashBits(card + 1); });
    kept.resize(static_cast<std::size_t>(std::lround(share * static_cast<float>(cards.size()))));
    std::ranges::sort(kept);

    Mesh thinned{mesh.vertices};
    for (const uint card : kept) {
        Box box;
        for (const uint index : cards[card]) box.include(mesh.vertices[index].position);
        for (const uint index : cards[card]) {
            thinned.vertices[index].position = mix(box.center(), mesh.vertices[index].position, growth);
            thinned.indices.push_back(index);
        }
    }
    removeUnusedVertices(thinned);
    return thinned;
}

namespace {

std::vector<uint> joinedAcrossNormals(const Mesh& mesh) {
    std::vector<Vertex> unlit = mesh.vertices;
    for (Vertex& vertex : unlit) vertex.normal = glm::i16vec4(0);
    std::vector<uint> joined(mesh.indices.size());
    meshopt_generateShadowIndexBuffer(joined.data(), mesh.indices.data(), joined.size(), unlit.data(), unlit.size(),
                                      sizeof(Vertex), sizeof(Vertex));
    return joined;
}

}  // namespace

Mesh simplifyMesh(const Mesh& mesh, float share) {
    const auto target = static_cast<std::size_t>(share * static_cast<float>(mesh.indices.size())) / 3 * 3;
    const auto collapse = [&](std::vector<uint> indices) {
        Mesh joined{mesh.vertices, std::move(indices)};
        removeUnusedVertices(joined);
        joined.indices.resize(meshopt_simplify(joined.indices.data(), joined.indices.data(), joined.indices.size(),
                                               &joined.vertices[0].position.x, joined.vertices.size(), sizeof(Vertex),
                                               target, 1, 0, nullptr));
        return joined;
    };
    Mesh simple = collapse(mesh.indices);
    // In a flat-shaded mesh every edge is a seam, which blocks collapses. So retry with vertices welded across normal
    // seams, though not across UV seams.
    if (simple.indices.size() > target * 3 / 2) simple = withFlatNormals(collapse(joinedAcrossNormals(mesh)));
    if (simple.indices.empty()) return mesh;
    removeUnusedVertices(simple);
    return simple;
}

}  // namespace drawbench
