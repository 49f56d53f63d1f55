// Rewrites SPIR-V so that it counts the work that it executes. Each block of code adds its own operations and samples
// to two variables, and each way out of the shader hands those on.
#pragma once

#include "protocol/assets.h"
#include "protocol/tally.h"

namespace drawbench {

// For a fragment or compute shader, which then adds to the tally at `place`. A fragment shader is made to run only
// after the depth and stencil tests have passed, unless it writes depth itself. Those tests then write before any
// discard, so draw it with their writes off.
Shader withTally(const Shader& shader, TallyBinding place);

// Mali's vertex shaders cannot write to memory, and any GPU may shade a triangle's vertex more than once. So a vertex
// shader is counted by drawing each vertex as a point, which carries the counts to a fragment shader.
Shader asCountingPoint(const Shader& vertexShader, glm::uvec2 targetSize);
// Makes that fragment shader, from one that does nothing. It adds to kBucketTally.
Shader tallyingPoints(const Shader& emptyFragmentShader);

}  // namespace drawbench
