#include <astcenc.h>
#include <stb_image_write.h>

#include "content/textures/mips.h"
#include "content/textures/texture.h"
#include "tests/support/workspace.h"

namespace drawbench {
namespace {

using Textures = Workspace;

Picture checkerboard(int side) {
    return paint(side, side, [](int x, int y) { return Rgba(glm::u8vec3((x + y) % 2 * 255), 255); });
}

Picture gradient() {
    return paint(35, 35, [](int x, int y) { return Rgba(x * 6, x * 3, 60, y * 7); });
}

Picture levelOf(const Texture& texture, std::size_t level) {
    Picture picture(std::max(1, static_cast<int>(texture.width >> level)),
                    std::max(1, static_cast<int>(texture.height >> level)));
    std::ranges::copy(texture.levels[level], &picture.values[0].r);
    return picture;
}

TEST(Mips, AverageInLinearLight) {
    EXPECT_EQ(halve(checkerboard(2), true).at(0, 0), Rgba(188, 188, 188, 255));
    EXPECT_EQ(halve(checkerboard(2), false).at(0, 0), Rgba(128, 128, 128, 255));
    EXPECT_EQ(halve(paint(3, 1, [](int x, int) { return Rgba(x == 2 ? 255 : 0); }), false).at(0, 0), Rgba(85));
}

TEST(Mips, ColourBleedsIntoTransparentTexels) {
    const Picture leaf = paint(8, 8, [](int x, int y) { return x == 3 && y == 5 ? Rgba(0, 200, 0, 255) : Rgba(0); });
    EXPECT_EQ(levelOf(buildTexture(leaf, {.bleed = true}), 3).at(0, 0), Rgba(0, 200, 0, 4));
    EXPECT_LT(levelOf(buildTexture(leaf, {.bleed = false}), 3).at(0, 0).g, 30);
}

TEST(Mips, CoverageMipsKeepTheShareThatPassesTheCutoff) {
    const Picture sparse =
        paint(256, 256, [](int x, int y) { return Rgba(255, 255, 255, hashBits(x * 256 + y) % 100 < 30 ? 255 : 0); });
    EXPECT_LT(alphaCoverage(levelOf(buildTexture(sparse, {}), 3), 0.5), 0.01);
    EXPECT_THAT(alphaCoverage(levelOf(buildTexture(sparse, {.mipmaps = Mipmaps::Coverage, .cutoff = 0.5}), 3), 0.5),
                DoubleNear(0.3, 0.04));
}

TEST(Mips, TheSizeCapHalves) {
    const Texture texture = buildTexture(Picture(64, 16), {.maxSize = 20});
    EXPECT_EQ(glm::uvec3(texture.width, texture.height, texture.levels.size()), glm::uvec3(16, 4, 5));
}

TEST(Compression, AstcDecodesToTheSource) {
    for (const auto& [compression, side] :
         {std::pair{Compression::Astc4x4, 4U}, {Compression::Astc6x6, 6U}, {Compression::Astc8x8, 8U}}) {
        const Picture source = gradient();
        const Texture texture = buildTexture(source, {compression});
        const uint blocks = (35 + side - 1) / side;
        ASSERT_EQ(texture.levels[0].size(), 16 * blocks * blocks);
        EXPECT_EQ(texture.levels.back().size(), 16U);

        astcenc_config config{};
        astcenc_context* context = nullptr;
        ASSERT_EQ(astcenc_config_init(ASTCENC_PRF_LDR_SRGB, side, side, 1, 0, ASTCENC_FLG_DECOMPRESS_ONLY, &config),
                  ASTCENC_SUCCESS);
        ASSERT_EQ(astcenc_context_alloc(&config, 1, &context), ASTCENC_SUCCESS);
        Picture decoded(35, 35);
        void* slice = decoded.values.data();
        astcenc_image image{35, 35, 1, ASTCENC_TYPE_U8, &slice};
        const astcenc_swizzle asIs{ASTCENC_SWZ_R, ASTCENC_SWZ_G, ASTCENC_SWZ_B, ASTCENC_SWZ_A};
        EXPECT_EQ(
            astcenc_decompress_image(context, texture.levels[0].data(), texture.levels[0].size(), &image, &asIs, 0),
            ASTCENC_SUCCESS);
        astcenc_context_free(context);
        for (std::size_t i = 0; i < source.values.size(); ++i)
            ASSERT_LT(distance(vec4(decoded.values[i]), vec4(source.values[i])), 14) << side;
    }
}

TEST_F(Textures, BcDrawsAsTheSourceDoesInAQuarterOfTheMemory) {
    write("gradient.png", resized(gradient(), {256, 256}));
    const auto variants = inspectAll(kWall, {wall("texture=gradient.png"), wall("alpha=blend"), wall("mipmaps=none"),
                                             R"(sweep.layers.wall.material.compression=["none", "bc"])"});
    for (const int place : {8, 30, 55})
        EXPECT_TRUE(isNear(colorAt(variants[1], place, place), colorAt(variants[0], place, place), 5));
    EXPECT_EQ(variants[0].loaded.gpuMemoryBytes - variants[1].loaded.gpuMemoryBytes, 256 * 256 * 3);
}

TEST_F(Textures, AutoPicksWhatTheDeviceHasAndANamedFormatIsNeverReplaced) {
    write("gradient.png", gradient());
    DeviceInfo phone = idealDevice();
    phone.capabilities.bcTextures = false;
    const PreparedScenario scenario(
        parse(kWall, {wall("texture=gradient.png"), R"(sweep.layers.wall.material.compression=["auto", "bc"])"}),
        phone);
    EXPECT_EQ(scenario.planned(0)->plan.buckets[0].textures[0].texture->encoding, TextureEncoding::Astc6x6);
    EXPECT_EQ(scenario.refusal(1).message, "this device has no BC textures");
}

TEST_F(Textures, SrgbSurvivesTheRoundTripFromPngAndJpeg) {
    const Picture plain(16, 16, {200, 100, 30, 255});
    write("plain.png", plain);
    ASSERT_NE(stbi_write_jpg((folder / "plain.jpg").c_str(), 16, 16, 4, plain.values.data(), 100), 0);
    for (const Inspection& variant :
         inspectAll(kWall, {R"(sweep.layers.wall.material.texture=["plain.png", "plain.jpg"])"})) {
        EXPECT_TRUE(isNear(colorAt(variant), {200, 100, 30}));
    }
}

TEST_F(Textures, BiasClampAndFilterChooseTheLevel) {
    // Level 0 is black and white, and every other level grey.
    write("checks.png", checkerboard(64));
    const auto variants = inspectAll(kWall, {wall("texture=checks.png"), R"(variants={"sharp": {},
        "biased": {"layers.wall.material.mip_bias": 1},
        "clamped": {"layers.wall.material.mip_bias": 1, "layers.wall.material.max_mip": 0},
        "bilinear": {"layers.wall.material.mip_bias": 0.3, "layers.wall.material.filter": "bilinear"},
        "trilinear": {"layers.wall.material.mip_bias": 0.5}})"});
    EXPECT_TRUE(isNear(colorAt(variants[0]), {0, 0, 0}));
    EXPECT_TRUE(isNear(colorAt(variants[1]), {188, 188, 188}));
    EXPECT_TRUE(isNear(colorAt(variants[2]), {0, 0, 0}));
    EXPECT_TRUE(isNear(colorAt(variants[3]), {0, 0, 0}));
    EXPECT_TRUE(isNear(colorAt(variants[4]), glm::ivec3(srgbFromLinear(0.25)), 12));
}

TEST_F(Textures, AnUnmippedTextureFlickersAndAMippedOneDoesNot) {
    write("noise.png",
          paint(512, 512, [](int x, int y) { return Rgba(glm::u8vec3(hashBits(x * 512 + y) % 2 * 255), 255); }));
    const auto variants =
        inspectAll(kWall, {wall("texture=noise.png"), "layers.wall.placement.scale=1.1", "measure.quality=true",
                           R"(sweep.layers.wall.material.mipmaps=["none", "plain"])"});
    EXPECT_GT(variants[0].flicker, 0.02);
    EXPECT_LT(variants[1].flicker, 0.002);
}

TEST_F(Textures, ABrokenImageIsBadInput) {
    write("cut.png", encodePng(gradient()).substr(0, 60));
    EXPECT_THAT(errorOf(kWall, {wall("texture=cut.png")}),
                HasSubstr("layers.wall.material.texture: cut.png: cannot decode the image"));
}

}  // namespace
}  // namespace drawbench
