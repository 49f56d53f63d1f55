#include "content/textures/compression.h"

#include <astcenc.h>
#include <stb_dxt.h>

#include <array>
#include <map>
#include <stdexcept>

#include "base/parallel.h"

namespace drawbench {
namespace {

using Bytes = std::vector<std::uint8_t>;

Bytes encodeBc(const Picture& picture, bool withAlpha) {
    const glm::ivec2 blocks = (picture.size() + 3) / 4;
    const std::size_t blockBytes = withAlpha ? 16 : 8;
    Bytes bytes(blockBytes * blocks.x * blocks.y);
    parallelFor(blocks.y, [&](int row) {
        std::array<Rgba, 16> texels{};
        for (int column = 0; column < blocks.x; ++column) {
            for (int i = 0; i < 16; ++i) texels[i] = picture.clamped(column * 4 + i % 4, row * 4 + i / 4);
            stb_compress_dxt_block(&bytes[blockBytes * (row * blocks.x + column)], &texels[0].r, withAlpha ? 1 : 0,
                                   STB_DXT_HIGHQUAL);
        }
    });
    return bytes;
}

class AstcEncoder {
public:
    AstcEncoder(uint blockSide, bool srgb) : blockSide_(static_cast<int>(blockSide)) {
        astcenc_config config{};
        require(astcenc_config_init(srgb ? ASTCENC_PRF_LDR_SRGB : ASTCENC_PRF_LDR, blockSide, blockSide, 1,
                                    ASTCENC_PRE_MEDIUM, 0, &config));
        astcenc_context* context = nullptr;
        require(astcenc_context_alloc(&config, threadCount(), &context));
        context_.reset(context);
    }

    Bytes encode(const Picture& picture) const {
        const glm::ivec2 blocks = (picture.size() + blockSide_ - 1) / blockSide_;
        Bytes bytes(std::size_t{16} * blocks.x * blocks.y);
        void* slice = const_cast<Rgba*>(picture.values.data());
        astcenc_image image{static_cast<uint>(picture.width), static_cast<uint>(picture.height), 1, ASTCENC_TYPE_U8,
                            &slice};
        const astcenc_swizzle asIs{ASTCENC_SWZ_R, ASTCENC_SWZ_G, ASTCENC_SWZ_B, ASTCENC_SWZ_A};
        parallelFor(static_cast<int>(threadCount()), [&](int thread) {
            require(astcenc_compress_image(context_.get(), &image, &asIs, bytes.data(), bytes.size(),
                                           static_cast<uint>(thread)));
        });
        require(astcenc_compress_reset(context_.get()));
        return bytes;
    }

private:
    static void require(astcenc_error status) {
        if (status != ASTCENC_SUCCESS)
            throw std::runtime_error(std::string("cannot encode ASTC: ") + astcenc_get_error_string(status));
    }

    int blockSide_;
    std::unique_ptr<astcenc_context, void (*)(astcenc_context*)> context_{nullptr, astcenc_context_free};
};

}  // namespace

std::vector<Bytes> encodeLevels(const std::vector<Picture>& levels, TextureEncoding encoding, bool srgb) {
    static const std::map<TextureEncoding, uint> astcBlockSides{
        {TextureEncoding::Astc4x4, 4}, {TextureEncoding::Astc6x6, 6}, {TextureEncoding::Astc8x8, 8}};
    std::unique_ptr<AstcEncoder> astc;
    if (astcBlockSides.contains(encoding)) astc = std::make_unique<AstcEncoder>(astcBlockSides.at(encoding), srgb);
    std::vector<Bytes> encoded;
    for (const Picture& level : levels) {
        if (encoding == TextureEncoding::Rgba8) {
            const auto* bytes = reinterpret_cast<const std::uint8_t*>(level.values.data());
            encoded.emplace_back(bytes, bytes + level.values.size() * sizeof(Rgba));
        } else {
            encoded.push_back(astc ? astc->encode(level) : encodeBc(level, encoding == TextureEncoding::Bc3));
        }
    }
    return encoded;
}

}  // namespace drawbench
