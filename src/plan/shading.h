// Chooses and compiles the vertex and fragment shaders of one bucket.
#pragma once

#include "plan/draw.h"

namespace drawbench {

struct ShadedPass {
    const Draw& draw;
    const PipelineState& state;
    AlphaMode alpha;
    bool depthOnly;
    PassKind kind;
};

struct Program {
    ShaderRef vertex;
    // Null when the pass needs no fragment shader.
    std::shared_ptr<const FragmentShader> fragment;
};

// Every option becomes a define, so that a variant's shaders hold only what it uses.
Program buildProgram(const ShadedPass& pass, const PlanContext& context);

// The bytes that the vertex shader outputs for each vertex, position included.
uint varyingBytesOf(const Program& program);

// The define that makes shaders/vertex_input.glsl read from this source.
const char* defineFor(InstanceSource source);

}  // namespace drawbench
