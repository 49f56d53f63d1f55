// What keeps a command from exiting with 0.
#pragma once

#include <span>
#include <string>

#include "base/enum_names.h"

namespace drawbench {

enum class ExitCode { Done = 0, CheckFailed = 1, BadInput = 2, RunFailed = 3, Undecided = 4 };

// Bad input outranks a failed run, that a failed check, and that an undecided one.
ExitCode worseOf(ExitCode a, ExitCode b);

enum class ProblemKind {
    General,
    // It is withdrawn when the rest of the shards are joined to the run.
    MissingShard,
};
inline EnumNames<ProblemKind> namesOf(ProblemKind) {
    return {{ProblemKind::General, "general"}, {ProblemKind::MissingShard, "missing_shard"}};
}

struct Problem {
    ExitCode code = ExitCode::Done;
    std::string text;
    // Empty when it concerns the whole run.
    std::string variant;
    ProblemKind kind = ProblemKind::General;

    bool operator==(const Problem&) const = default;
};

ExitCode exitCodeOf(std::span<const Problem> problems);

}  // namespace drawbench
