# What runs on the device. It uses header-only libraries alone, and loads Vulkan at run time.
if(NOT DRAWBENCH_WORKER_HEADERS)
    include(cmake/worker_headers.cmake)
endif()

file(GLOB shared_sources CONFIGURE_DEPENDS src/scene/*.cpp src/protocol/*.cpp)
add_library(drawbench_shared STATIC ${shared_sources})
target_include_directories(drawbench_shared PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_include_directories(drawbench_shared SYSTEM PUBLIC ${DRAWBENCH_WORKER_HEADERS})

file(GLOB_RECURSE worker_sources CONFIGURE_DEPENDS src/worker/*.cpp)
list(FILTER worker_sources EXCLUDE REGEX "/main.cpp$")
if(WIN32)
    list(FILTER worker_sources EXCLUDE REGEX "/steward.cpp$")
endif()
add_library(drawbench_worker STATIC ${worker_sources})
target_link_libraries(drawbench_worker PUBLIC drawbench_shared Threads::Threads ${CMAKE_DL_LIBS})

add_executable(drawbench-worker src/worker/main.cpp)
target_link_libraries(drawbench-worker PRIVATE drawbench_worker)
install(TARGETS drawbench-worker)
