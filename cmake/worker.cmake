# What runs on the device. It uses header-only libraries alone, and loads Vulkan at run time.
if(NOT DRAWBENCH_WORKER_HEADERS)
    include(cmake/worker_headers.cmake)
endif()

file(GLOB shared_sources CONFIGURE_DEPENDS src/scene/*.cpp src/protocol/*.cpp)
file(GLOB_RECURSE hashed_files CONFIGURE_DEPENDS src/scene/* src/protocol/* src/worker/* shaders/*.h)
add_custom_command(
  OUTPUT source_hash.cpp
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=source_hash.cpp "-DFILES=${hashed_files}" -P ${PROJECT_SOURCE_DIR}/cmake/source_hash.cmake
  DEPENDS ${hashed_files} VERBATIM)
add_library(drawbench_shared STATIC ${shared_sources} source_hash.cpp)
target_include_directories(drawbench_shared PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_include_directories(drawbench_shared SYSTEM PUBLIC ${DRAWBENCH_WORKER_HEADERS})

file(GLOB_RECURSE worker_sources CONFIGURE_DEPENDS src/worker/*.cpp)
list(FILTER worker_sources EXCLUDE REGEX "/main.cpp$")
if(WIN32)
    list(FILTER worker_sources EXCLUDE REGEX "/(device_lock|kgsl).cpp$")
endif()
add_library(drawbench_worker STATIC ${worker_sources})
target_link_libraries(drawbench_worker PUBLIC drawbench_shared Threads::Threads ${CMAKE_DL_LIBS})

add_executable(drawbench-worker src/worker/main.cpp)
target_link_libraries(drawbench-worker PRIVATE drawbench_worker)
target_link_options(drawbench-worker PRIVATE ${own_cxx_library})
if(ANDROID)
  # Newer devices have 16 KiB pages.
  target_link_options(drawbench-worker PRIVATE -Wl,-z,max-page-size=16384)
endif()
install(TARGETS drawbench-worker)

if(DRAWBENCH_MALI_COUNTERS)
  include(FetchContent)
  set(HWCPIPE_WERROR OFF CACHE BOOL "")
  set(HWCPIPE_ENABLE_LTO OFF CACHE BOOL "")
  set(CMAKE_COMPILE_WARNING_AS_ERROR OFF)
  # Release 2.4.0.
  FetchContent_Declare(gpu_counters GIT_REPOSITORY https://github.com/ARM-software/libGPUCounters.git GIT_TAG 7e3ea4d852355103aa2a5e883adb06fc2957b6fe)
  FetchContent_MakeAvailable(gpu_counters)
  target_link_libraries(drawbench_worker PRIVATE hwcpipe device)
  target_compile_definitions(drawbench_worker PRIVATE DRAWBENCH_MALI_COUNTERS)
endif()
