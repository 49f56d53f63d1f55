#include "base/picture.h"

#include <png.h>
#include <stb_image.h>
#include <stb_image_resize.h>
#include <stb_image_write.h>

#include <array>
#include <cstring>
#include <glm/gtc/color_space.hpp>

#include "base/error.h"

namespace drawbench {
namespace {

// Fine enough that every 8-bit value survives the round trip.
constexpr std::size_t kEncodeSteps = 16384;

const std::array<float, 256> kDecode = []() noexcept {
    std::array<float, 256> table{};
    for (std::size_t value = 0; value < table.size(); ++value) {
        table[value] = glm::convertSRGBToLinear(glm::vec3(static_cast<float>(value) / 255)).x;
    }
    return table;
}();

const std::array<std::uint8_t, kEncodeSteps + 1> kEncode = []() noexcept {
    std::array<std::uint8_t, kEncodeSteps + 1> table{};
    for (std::size_t step = 0; step < table.size(); ++step) {
        const float encoded = glm::convertLinearToSRGB(glm::vec3(static_cast<float>(step) / kEncodeSteps), 2.4F).x;
        table[step] = static_cast<std::uint8_t>(std::lround(encoded * 255));
    }
    return table;
}();

}  // namespace

float linearFromSrgb(std::uint8_t value) {
    return kDecode[value];
}

std::uint8_t srgbFromLinear(float value) {
    return kEncode[(static_cast<std::size_t>(glm::clamp(value, 0.0F, 1.0F) * 2 * kEncodeSteps) + 1) / 2];
}

glm::vec4 toLinear(Rgba pixel, bool srgb) {
    const glm::vec4 plain = glm::vec4(pixel) / 255.0F;
    return srgb ? glm::vec4(kDecode[pixel.r], kDecode[pixel.g], kDecode[pixel.b], plain.a) : plain;
}

Rgba fromLinear(glm::vec4 color, bool srgb) {
    const Rgba plain(glm::clamp(color, 0.0F, 1.0F) * 255.0F + 0.5F);
    return srgb ? Rgba(srgbFromLinear(color.r), srgbFromLinear(color.g), srgbFromLinear(color.b), plain.a) : plain;
}

Picture decodePicture(std::string_view bytes) {
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto size = static_cast<int>(bytes.size());
    int width = 0;
    int height = 0;
    int channels = 0;
    if (stbi_info_from_memory(data, size, &width, &height, &channels) != 0 &&
        std::max(width, height) > kMaxPictureSide) {
        throw InputError("the image is {}x{}, over the limit of {} on a side", width, height, kMaxPictureSide);
    }
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(data, size, &width, &height, &channels, 4), stbi_image_free);
    if (!pixels || width == 0 || height == 0)
        throw InputError("cannot decode the image; use a complete PNG or JPEG of at most {} pixels on a side",
                         kMaxPictureSide);
    Picture picture(width, height);
    std::memcpy(&picture.values[0].r, pixels.get(), picture.values.size() * sizeof(Rgba));
    return picture;
}

Picture loadPicture(const Path& file) {
    return at(file.string(), [&] { return decodePicture(readFile(file)); });
}

// libpng's fast setting, because stb's writer would take longer than drawing does.
std::string encodePng(const Picture& picture) {
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = static_cast<png_uint_32>(picture.width),
                    .height = static_cast<png_uint_32>(picture.height),
                    .format = PNG_FORMAT_RGBA,
                    .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&image, bytes.data(), &size, 0, picture.values.data(), 0, nullptr) == 0)
        throw std::bad_alloc();
    return bytes.substr(0, size);
}

std::string encodeJpeg(const Picture& picture) {
    std::string bytes;
    const auto append = [](void* target, void* data, int size) {
        static_cast<std::string*>(target)->append(static_cast<const char*>(data), static_cast<std::size_t>(size));
    };
    if (stbi_write_jpg_to_func(append, &bytes, picture.width, picture.height, 4, picture.values.data(), 88) == 0)
        throw std::bad_alloc();
    return bytes;
}

Picture shrunk(const Picture& picture, int side) {
    const int longest = std::max({picture.width, picture.height, side});
    return resized(picture, glm::max(picture.size() * side / longest, 1));
}

Picture resized(const Picture& picture, glm::ivec2 size, bool srgb) {
    if (picture.size() == size) return picture;
    Picture result(size.x, size.y);
    if (stbir_resize_uint8_generic(&picture.values[0].r, picture.width, picture.height, 0, &result.values[0].r, size.x,
                                   size.y, 0, 4, 3, STBIR_FLAG_ALPHA_PREMULTIPLIED, STBIR_EDGE_CLAMP,
                                   STBIR_FILTER_TRIANGLE, srgb ? STBIR_COLORSPACE_SRGB : STBIR_COLORSPACE_LINEAR,
                                   nullptr) == 0) {
        throw std::bad_alloc();
    }
    return result;
}

}  // namespace drawbench
