#pragma once

#include <set>

#include "scenario/material.h"

namespace drawbench {

// A fragment shader that fits the worker's layouts, and what it needs from the rest of the pipeline.
struct FragmentShader {
    ShaderRef shader;
    // The locations of the varyings that it reads.
    std::set<uint> inputs;
    // The bindings of the material set that it samples.
    std::set<uint> textures;
};

// Binds textures by their names, and refuses with an InputError whatever the pipeline cannot supply.
// `userTextures` are given bindings from kFirstUserBinding on.
FragmentShader linkFragment(const std::vector<uint>& spirv, const std::vector<std::string>& userTextures,
                            Precision precision);

// Returns the same shader, with its discards and alpha, but writing `count` to red. Blending then counts its
// fragments or builds a mask from them.
Shader withCount(const Shader& linked, float count);

}  // namespace drawbench
