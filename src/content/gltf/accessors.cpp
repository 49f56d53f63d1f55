#include "content/gltf/accessors.h"

#include <cstring>

namespace drawbench {
namespace {

constexpr std::size_t kMaxElements = 200'000'000;

template <class Stored>
double load(const unsigned char* bytes, bool normalised) {
    Stored value{};
    std::memcpy(&value, bytes, sizeof value);
    if (!normalised || std::is_floating_point_v<Stored>) return value;
    return std::max(-1.0, static_cast<double>(value) / std::numeric_limits<Stored>::max());
}

// A checked window onto a buffer view.
class Elements {
public:
    Elements(const tinygltf::Model& file, int viewIndex, std::size_t offset, std::size_t count, int componentType,
             int components, bool normalised)
        : componentBytes_(
              static_cast<std::size_t>(tinygltf::GetComponentSizeInBytes(static_cast<uint>(componentType)))),
          load_(loaderFor(componentType)),
          normalised_(normalised) {
        const tinygltf::BufferView& view = entry(file.bufferViews, viewIndex, "buffer view");
        const std::vector<unsigned char>& data = entry(file.buffers, view.buffer, "buffer").data;
        const std::size_t elementBytes = componentBytes_ * static_cast<std::size_t>(components);
        stride_ = view.byteStride != 0 ? view.byteStride : elementBytes;
        const bool fits = view.byteOffset <= data.size() && view.byteLength <= data.size() - view.byteOffset &&
                          offset <= view.byteLength && count <= kMaxElements &&
                          (count == 0 || (count - 1) * stride_ + elementBytes <= view.byteLength - offset);
        if (!fits) throw InputError("an accessor reads past the end of its buffer; the file is cut short or damaged");
        start_ = data.data() + view.byteOffset + offset;
    }

    double operator()(std::size_t element, int component) const {
        return load_(start_ + element * stride_ + static_cast<std::size_t>(component) * componentBytes_, normalised_);
    }

private:
    using Load = double (*)(const unsigned char*, bool);

    static Load loaderFor(int componentType) {
        switch (componentType) {
            case TINYGLTF_COMPONENT_TYPE_BYTE:
                return load<std::int8_t>;
            case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
                return load<std::uint8_t>;
            case TINYGLTF_COMPONENT_TYPE_SHORT:
                return load<std::int16_t>;
            case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
                return load<std::uint16_t>;
            case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
                return load<std::uint32_t>;
            case TINYGLTF_COMPONENT_TYPE_FLOAT:
                return load<float>;
            default:
                throw InputError("component type {} is not part of glTF; export the model again", componentType);
        }
    }

    std::size_t componentBytes_;
    Load load_;
    bool normalised_;
    std::size_t stride_ = 0;
    const unsigned char* start_ = nullptr;
};

// Calls store(item, component, value) for the dense values, then for the sparse ones.
template <class Item, class Store>
std::vector<Item> readAccessor(const tinygltf::Model& file, int index, Item blank, const Store& store) {
    const tinygltf::Accessor& accessor = entry(file.accessors, index, "accessor");
    const int components = tinygltf::GetNumComponentsInType(static_cast<uint>(accessor.type));
    if (components < 1 || components > 4) throw InputError("accessor {} holds matrices where vectors belong", index);
    if (accessor.count > kMaxElements)
        throw InputError("accessor {} is over the limit of {} elements", index, kMaxElements);
    const auto values = [&](int view, std::size_t offset, std::size_t count) {
        return Elements(file, view, offset, count, accessor.componentType, components, accessor.normalized);
    };
    std::vector<Item> items;
    const auto copy = [&](const Elements& source, std::size_t from, std::size_t to) {
        for (int component = 0; component < components; ++component) {
            const double value = source(from, component);
            if (!std::isfinite(value)) throw InputError("accessor {} holds NaN or infinity; repair the mesh", index);
            store(items[to], component, value);
        }
    };
    if (accessor.bufferView >= 0) {
        const Elements dense = values(accessor.bufferView, accessor.byteOffset, accessor.count);
        items.resize(accessor.count, blank);
        for (std::size_t element = 0; element < items.size(); ++element) copy(dense, element, element);
    }
    items.resize(accessor.count, blank);
    if (!accessor.sparse.isSparse) return items;

    const auto& sparse = accessor.sparse;
    const auto count = static_cast<std::size_t>(sparse.count);
    const Elements places(file, sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset), count,
                          sparse.indices.componentType, 1, false);
    const Elements changes =
        values(sparse.values.bufferView, static_cast<std::size_t>(sparse.values.byteOffset), count);
    for (std::size_t change = 0; change < count; ++change) {
        const double place = places(change, 0);
        if (!(place >= 0 && place < static_cast<double>(items.size()))) {
            throw InputError("accessor {} has a sparse index out of range; export the model again", index);
        }
        copy(changes, change, static_cast<std::size_t>(place));
    }
    return items;
}

}  // namespace

std::vector<vec4> readVectors(const tinygltf::Model& file, int accessor) {
    return readAccessor(file, accessor, vec4(0, 0, 0, 1),
                        [](vec4& item, int component, double value) { item[component] = static_cast<float>(value); });
}

std::vector<uint> readIndices(const tinygltf::Model& file, int accessor) {
    return readAccessor(file, accessor, 0U, [](uint& item, int /*component*/, double value) {
        item = value >= 0 && value <= UINT32_MAX ? static_cast<uint>(value) : UINT32_MAX;
    });
}

}  // namespace drawbench
