// Each path's file defines its own function, and createPath() chooses among them.
#pragma once

#include "worker/paths/path.h"

namespace drawbench {

std::unique_ptr<RenderPath> createPerDrawPath(Loader& loader, const Plan& plan);
std::unique_ptr<RenderPath> createInstancedPath(Loader& loader, const Plan& plan);
std::unique_ptr<RenderPath> createMergedPath(Loader& loader, const Plan& plan);
std::unique_ptr<RenderPath> createIndirectPath(Loader& loader, const Plan& plan);

// The plan must outlive the path.
inline std::unique_ptr<RenderPath> createPath(PathKind kind, Loader& loader, const Plan& plan) {
    switch (kind) {
        case PathKind::PerDraw:
            return createPerDrawPath(loader, plan);
        case PathKind::Instanced:
            return createInstancedPath(loader, plan);
        case PathKind::Merged:
            return createMergedPath(loader, plan);
        case PathKind::Indirect:
            return createIndirectPath(loader, plan);
    }
    throw std::logic_error("the plan names an unknown path");
}

}  // namespace drawbench
