#pragma once

#include "scenario/experiment.h"

namespace drawbench {

// Deals the variants of all the experiments out in turn, and keeps hand I of "I/N", with the baselines that it needs.
std::vector<Experiment> shardOf(std::vector<Experiment> experiments, const std::string& shard);

}  // namespace drawbench
