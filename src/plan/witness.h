// A witness plan checks that the driver really executes every draw, by making each instance leave one countable
// fragment.
#pragma once

#include "plan/planner.h"

namespace drawbench {

// Rewrites a View::Rasterised plan so that each instance of each scene bucket covers exactly one pixel. Its fragments
// must then equal the instances that were counted as drawn, whatever the camera shows.
Plan witnessPlan(Plan rasterised, Library& library);

// How many fragments a frame of a witness plan must have, given the indices that it drew.
std::uint64_t fragmentsToWitness(const Plan& witness, std::span<const std::uint64_t> indicesDrawn);

}  // namespace drawbench
