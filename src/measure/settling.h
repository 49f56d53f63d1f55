// Tells when more launches would add nothing.
#pragma once

#include "measure/measurement.h"

namespace drawbench {

// Whether every pair has a verdict on its CPU, GPU and frame time, or a doubt that no launch would clear.
bool haveVerdicts(const std::vector<Subject>& subjects, std::span<const SubjectPair> pairs, double margin);

// Whether the time's interval reaches no farther than this share either way. True for a time that was not measured.
bool isKnownWithin(const Samples& samples, Timing timing, double share);

}  // namespace drawbench
