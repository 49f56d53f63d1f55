// The constant blocks' types, under names that cannot clash with a user's own.
#define SHARED_TYPES_ONLY
#define Transform DbTransform
#define Cell DbCell
#define Lighting DbLighting
#include "constants.h"
#undef Transform
#undef Cell
#undef Lighting
#undef IN
