#pragma once

#include "scenario/experiment.h"

namespace drawbench {

// Assigns the variants of all the experiments to N shards in turn. Returns those of shard "I/N", with the baselines
// that they are compared with.
std::vector<Experiment> shardOf(std::vector<Experiment> experiments, const std::string& shard);

}  // namespace drawbench
