#pragma once

#include <set>

#include "scenario/material.h"

namespace drawbench {

// A fragment shader that fits the worker's layouts, and what it needs from the rest of the pipeline.
struct FragmentShader {
    ShaderRef shader;
    // The locations that it reads.
    std::set<uint> inputs;
    // The bindings of the material set that it samples.
    std::set<uint> textures;
    // Static counts in optimised SPIR-V: a loop counts once.
    uint instructions = 0;
    uint textureSamples = 0;
};

// Binds textures by their names, and refuses with an InputError whatever the pipeline cannot supply.
// `userTextures` are given bindings from kFirstUserBinding on.
FragmentShader linkFragment(const std::vector<uint>& spirv, const std::vector<std::string>& userTextures,
                            Precision precision);

// The same shader, discards and alpha included, but writing this as red and green. Blending then counts or masks its
// fragments.
Shader withCount(const Shader& linked, float count);

}  // namespace drawbench
