// Compiles the implementation of volk, which loads Vulkan's functions at run time.
#define VOLK_IMPLEMENTATION
#include <volk.h>
