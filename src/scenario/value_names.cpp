#include "scenario/value_names.h"

namespace drawbench {

EnumNames<PathKind> namesOf(PathKind) {
    EnumNames<PathKind> names;
    for (const PathTraits& path : kPaths) names[path.kind] = path.name;
    return names;
}

EnumNames<Shading> namesOf(Shading) {
    return {{Shading::Unlit, "unlit"}, {Shading::Simple, "simple"}, {Shading::Pbr, "pbr"}};
}

EnumNames<AlphaMode> namesOf(AlphaMode) {
    return {{AlphaMode::Opaque, "opaque"},
            {AlphaMode::Clip, "clip"},
            {AlphaMode::Blend, "blend"},
            {AlphaMode::Coverage, "coverage"}};
}

EnumNames<Sides> namesOf(Sides) {
    return {{Sides::Front, "front"}, {Sides::Both, "both"}, {Sides::TwoPass, "two-pass"}};
}

EnumNames<BackFaces> namesOf(BackFaces) {
    return {{BackFaces::Flip, "flip"},
            {BackFaces::View, "view"},
            {BackFaces::Abs, "abs"},
            {BackFaces::Keep, "keep"},
            {BackFaces::Hemisphere, "hemisphere"}};
}

EnumNames<LightingRate> namesOf(LightingRate) {
    return {{LightingRate::Pixel, "pixel"}, {LightingRate::Vertex, "vertex"}};
}

EnumNames<StencilUse> namesOf(StencilUse) {
    return {
        {StencilUse::Off, "off"}, {StencilUse::Mark, "mark"}, {StencilUse::Skip, "skip"}, {StencilUse::Once, "once"}};
}

EnumNames<Filter> namesOf(Filter) {
    return {{Filter::Nearest, "nearest"}, {Filter::Bilinear, "bilinear"}, {Filter::Trilinear, "trilinear"}};
}

EnumNames<Mipmaps> namesOf(Mipmaps) {
    return {{Mipmaps::None, "none"}, {Mipmaps::Plain, "plain"}, {Mipmaps::Coverage, "coverage"}};
}

EnumNames<Compression> namesOf(Compression) {
    return {{Compression::Auto, "auto"},        {Compression::None, "none"},        {Compression::Bc, "bc"},
            {Compression::Astc4x4, "astc-4x4"}, {Compression::Astc6x6, "astc-6x6"}, {Compression::Astc8x8, "astc-8x8"}};
}

EnumNames<Precision> namesOf(Precision) {
    return {{Precision::Source, "source"}, {Precision::Half, "half"}, {Precision::Full, "full"}};
}

EnumNames<Generated> namesOf(Generated) {
    return {{Generated::Tree, "tree"},
            {Generated::Bush, "bush"},
            {Generated::Grass, "grass"},
            {Generated::Rock, "rock"},
            {Generated::Ground, "ground"}};
}

EnumNames<Pattern> namesOf(Pattern) {
    return {{Pattern::Grid, "grid"}, {Pattern::Scatter, "scatter"}};
}

EnumNames<CullMode> namesOf(CullMode) {
    return {{CullMode::None, "none"}, {CullMode::Flat, "flat"}, {CullMode::Cells, "cells"}};
}

EnumNames<InstanceFormat> namesOf(InstanceFormat) {
    return {{InstanceFormat::Matrix, "matrix"}, {InstanceFormat::Packed, "packed"}, {InstanceFormat::Half, "half"}};
}

EnumNames<InstanceFetch> namesOf(InstanceFetch) {
    return {{InstanceFetch::Buffer, "buffer"}, {InstanceFetch::Attributes, "attributes"}};
}

}  // namespace drawbench
