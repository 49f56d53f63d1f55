// What each enumerator is called in a scenario. A test holds these to the schema's lists.
#pragma once

#include "base/enum_names.h"
#include "scenario/scenario.h"

namespace drawbench {

EnumNames<PathKind> namesOf(PathKind);
EnumNames<Shading> namesOf(Shading);
EnumNames<AlphaMode> namesOf(AlphaMode);
EnumNames<Sides> namesOf(Sides);
EnumNames<BackFaces> namesOf(BackFaces);
EnumNames<LightingRate> namesOf(LightingRate);
EnumNames<StencilUse> namesOf(StencilUse);
EnumNames<Filter> namesOf(Filter);
EnumNames<Mipmaps> namesOf(Mipmaps);
EnumNames<Compression> namesOf(Compression);
EnumNames<Precision> namesOf(Precision);
EnumNames<Generated> namesOf(Generated);
EnumNames<Pattern> namesOf(Pattern);
EnumNames<CullMode> namesOf(CullMode);
EnumNames<InstanceFormat> namesOf(InstanceFormat);
EnumNames<InstanceFetch> namesOf(InstanceFetch);

}  // namespace drawbench
