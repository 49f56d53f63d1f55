#include "results/problem.h"

#include <algorithm>
#include <array>

namespace drawbench {

ExitCode worseOf(ExitCode a, ExitCode b) {
    constexpr std::array kWorstFirst{ExitCode::BadInput, ExitCode::RunFailed, ExitCode::CheckFailed,
                                     ExitCode::Undecided};
    return std::ranges::find(kWorstFirst, a) < std::ranges::find(kWorstFirst, b) ? a : b;
}

ExitCode exitCodeOf(std::span<const Problem> problems) {
    ExitCode code = ExitCode::Done;
    for (const Problem& problem : problems) code = worseOf(code, problem.code);
    return code;
}

}  // namespace drawbench
