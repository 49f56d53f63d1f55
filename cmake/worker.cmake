# What runs on the device. It uses header-only libraries alone, and loads Vulkan at run time.
find_path(VULKAN_INCLUDE_DIR vulkan/vulkan_core.h HINTS $ENV{VULKAN_SDK}/include REQUIRED)
find_path(VOLK_INCLUDE_DIR volk.h HINTS $ENV{VULKAN_SDK}/include PATH_SUFFIXES volk REQUIRED)
find_path(GLM_INCLUDE_DIR glm/glm.hpp HINTS $ENV{VULKAN_SDK}/include REQUIRED)
find_path(RENDERDOC_INCLUDE_DIR renderdoc_app.h REQUIRED)
find_path(CEREAL_INCLUDE_DIR cereal/cereal.hpp REQUIRED)

file(GLOB shared_sources CONFIGURE_DEPENDS src/scene/*.cpp src/protocol/*.cpp)
add_library(drawbench_shared STATIC ${shared_sources})
target_include_directories(drawbench_shared PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_include_directories(drawbench_shared SYSTEM PUBLIC ${GLM_INCLUDE_DIR} PRIVATE ${CEREAL_INCLUDE_DIR})

file(GLOB_RECURSE worker_sources CONFIGURE_DEPENDS src/worker/*.cpp)
list(FILTER worker_sources EXCLUDE REGEX "/main.cpp$")
add_library(drawbench_worker STATIC ${worker_sources})
target_include_directories(drawbench_worker SYSTEM PUBLIC ${VULKAN_INCLUDE_DIR} ${VOLK_INCLUDE_DIR} ${RENDERDOC_INCLUDE_DIR})
target_link_libraries(drawbench_worker PUBLIC drawbench_shared ${CMAKE_DL_LIBS})

add_executable(drawbench-worker src/worker/main.cpp)
target_link_libraries(drawbench-worker PRIVATE drawbench_worker)
install(TARGETS drawbench-worker)
