// Numbers as the cells of a table show them. Each is empty for a number that is missing or not finite.
#pragma once

#include "results/metric.h"

namespace drawbench {

// As in "2.31", "10,000", "12.5%" and "0.0123".
std::string figureOf(std::optional<double> number);
std::string countOf(std::optional<double> number);
std::string percentOf(std::optional<double> share);
std::string scoreOf(std::optional<double> number);

// The value and how far its interval reaches, as in "2.31 ±1.2%".
std::string estimateOf(const std::optional<Estimate>& estimate);

// As in "2.10× slower", or only the verdict's name if it is neither faster nor slower.
std::string verdictOf(const Ratio& ratio);

}  // namespace drawbench
