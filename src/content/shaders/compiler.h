// Compiles the built-in shaders and users' GLSL or HLSL to SPIR-V.
#pragma once

#include <functional>
#include <map>
#include <optional>

#include "base/files.h"
#include "protocol/assets.h"

namespace drawbench {

enum class Stage { Vertex, Fragment, Compute };

using Defines = std::map<std::string, std::string>;

struct ShaderSource {
    Stage stage = Stage::Fragment;
    // A name under shaders/, or the user's GLSL, .hlsl or .spv file.
    Path file;
    bool builtIn = true;
    Defines defines;
    // The entry point's name; used only for HLSL.
    std::string entry;
    // The user's vertex hook: a GLSL file that mesh.vert includes.
    std::optional<Path> hook;

    bool operator==(const ShaderSource&) const = default;
};

bool isHlsl(const Path& file);

// Returns valid, optimised SPIR-V for Vulkan 1.1, without unused inputs or resources. Throws an InputError that names
// the file and line.
std::vector<uint> compileShader(const ShaderSource& source, const std::function<std::string(const Path&)>& read);

// Marks every float operation as reduced precision.
std::vector<uint> relaxPrecision(const std::vector<uint>& spirv);

}  // namespace drawbench
