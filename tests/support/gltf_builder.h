#pragma once

#include <nlohmann/json.hpp>

#include "base/json.h"

namespace drawbench {

// Makes small GLB files. It starts with no nodes or meshes, and a scene whose root is node 0.
class GltfBuilder {
public:
    // These return an index.
    template <class Value>
    int view(const std::vector<Value>& values) {
        return addView({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)});
    }
    int addView(std::string_view bytes);
    int floats(const std::vector<float>& values, int components);
    template <class Index>
    int indices(const std::vector<Index>& values) {
        constexpr int kComponentType = sizeof(Index) == 4 ? 5125 : 5119 + 2 * sizeof(Index);
        return add("accessors", {{"bufferView", view(values)},
                                 {"componentType", kComponentType},
                                 {"count", values.size()},
                                 {"type", "SCALAR"}});
    }
    int add(const char* list, const Json& item);

    // A primitive: the 1 m square of the built-in quad, with texture coordinates and no normals.
    Json square();

    std::string glb() const;

    Json document{{"asset", {{"version", "2.0"}}}, {"scenes", {{{"nodes", {0}}}}}};

private:
    std::string bytes_;
};

}  // namespace drawbench
