#include "plan/texture_bindings.h"

#include <fmt/core.h>

namespace drawbench {
namespace {

// The reference picture has sixteen samples a pixel, so it can use textures four times as sharp.
constexpr float kReferenceMipBias = -2;

Compression compressionOn(const DeviceInfo& device, Compression wanted) {
    const Capabilities& can = device.capabilities;
    if (wanted == Compression::Auto) {
        if (can.astcTextures && (device.type != DeviceType::Discrete || !can.bcTextures)) return Compression::Astc6x6;
        return can.bcTextures ? Compression::Bc : Compression::None;
    }
    if (wanted == Compression::Bc && !can.bcTextures) throw Unsupported("this device has no BC textures");
    const bool astc =
        wanted == Compression::Astc4x4 || wanted == Compression::Astc6x6 || wanted == Compression::Astc8x8;
    if (astc && !can.astcTextures) throw Unsupported("this device has no ASTC textures");
    return wanted;
}

const TextureSource& sourceOf(const Material& material, uint binding) {
    if (binding >= kFirstUserBinding) return std::next(material.textures.begin(), binding - kFirstUserBinding)->second;
    if (binding == kAlbedoBinding) return material.albedo;
    return binding == kNormalBinding ? material.normalMap : material.metallicRoughness;
}

SamplerState samplerFor(const Material& material, const TextureSource& source, const PlanContext& context) {
    const Capabilities& can = context.device.capabilities;
    SamplerState state{material.filter,  source.wrapU,   source.wrapV, static_cast<float>(material.anisotropy),
                       material.mipBias, material.maxMip};
    if (context.view == View::Reference) state.mipBias = kReferenceMipBias;
    if (state.anisotropy > can.maxAnisotropy)
        throw Unsupported(fmt::format("this device's anisotropy stops at {}", can.maxAnisotropy));
    if (std::abs(state.mipBias) > can.maxMipBias)
        throw Unsupported(fmt::format("this device's mip bias stops at {}", can.maxMipBias));
    return state;
}

TextureBinding bindTexture(const Material& material, uint binding, const PlanContext& context) {
    Library& library = context.library;
    if (binding == kShadowBinding) {
        if (context.plan.shadowSize == 0)
            throw Contradiction("the shader reads the shadow map in a pass that has none; call dbShadow");
        return {binding};
    }
    if (binding == kEnvironmentBinding) return {binding, library.environment(context.scenario.lighting.skyColor)};
    const TextureSource& source = sourceOf(material, binding);
    if (!source.exists())
        return {binding, library.solidTexture(binding == kNormalBinding ? Rgba(128, 128, 255, 255) : Rgba(255))};

    const bool cutOut = binding == kAlbedoBinding && material.isCard();
    const bool keepsCoverage = cutOut && material.mipmaps == Mipmaps::Coverage;
    const TextureRecipe recipe{
        .compression =
            context.view == View::Reference ? Compression::None : compressionOn(context.device, material.compression),
        .mipmaps = material.mipmaps == Mipmaps::Coverage && !keepsCoverage ? Mipmaps::Plain : material.mipmaps,
        .maxSize = material.maxTextureSize,
        .cutoff = keepsCoverage ? std::min(1.0F, material.cutoff / std::max(material.color.a, 1e-3F)) : 0,
        .srgb = source.srgb,
        .bleed = cutOut && material.bleed};
    const TextureRef texture = library.texture(library.picture(source), recipe);
    const uint limit = context.device.capabilities.maxTextureSize;
    if (std::max(texture->width, texture->height) > limit) {
        throw Unsupported(fmt::format("a {}x{} texture is over this device's limit; set max_texture_size to {}",
                                      texture->width, texture->height, limit));
    }
    return {binding, texture, samplerFor(material, source, context)};
}

}  // namespace

std::vector<TextureBinding> bindTextures(const Material& material, const std::set<uint>& bindings,
                                         const PlanContext& context) {
    std::vector<TextureBinding> bound;
    bound.reserve(bindings.size());
    for (const uint binding : bindings) bound.push_back(bindTexture(material, binding, context));
    return bound;
}

}  // namespace drawbench
