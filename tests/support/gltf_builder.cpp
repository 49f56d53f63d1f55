#include "tests/support/gltf_builder.h"

namespace drawbench {
namespace {

std::string word(std::size_t value) {
    const auto narrow = static_cast<std::uint32_t>(value);
    return {reinterpret_cast<const char*>(&narrow), sizeof narrow};
}

}  // namespace

int GltfBuilder::addView(std::string_view bytes) {
    const int index = add("bufferViews", {{"buffer", 0}, {"byteOffset", bytes_.size()}, {"byteLength", bytes.size()}});
    bytes_.append(bytes).resize((bytes_.size() + 3) / 4 * 4);
    return index;
}

int GltfBuilder::floats(const std::vector<float>& values, int components) {
    return add("accessors", {{"bufferView", view(values)},
                             {"componentType", 5126},
                             {"count", std::ssize(values) / components},
                             {"type", "VEC" + std::to_string(components)}});
}

int GltfBuilder::add(const char* list, const Json& item) {
    document[list].push_back(item);
    return static_cast<int>(document[list].size()) - 1;
}

Json GltfBuilder::square() {
    return {{"attributes",
             {{"POSITION", floats({-0.5, -0.5, 0, 0.5, -0.5, 0, -0.5, 0.5, 0, 0.5, 0.5, 0}, 3)},
              {"TEXCOORD_0", floats({0, 1, 1, 1, 0, 0, 1, 0}, 2)}}},
            {"indices", indices<std::uint16_t>({0, 1, 2, 2, 1, 3})}};
}

std::string GltfBuilder::glb() const {
    Json whole = document;
    whole["buffers"] = {{{"byteLength", bytes_.size()}}};
    std::string text = whole.dump();
    text.resize((text.size() + 3) / 4 * 4, ' ');
    const std::string chunks =
        word(text.size()) + "JSON" + text + word(bytes_.size()) + std::string("BIN\0", 4) + bytes_;
    return "glTF" + word(2) + word(chunks.size() + 12) + chunks;
}

}  // namespace drawbench
