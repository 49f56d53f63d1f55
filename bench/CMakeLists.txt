find_package(benchmark REQUIRED)
file(GLOB bench_sources CONFIGURE_DEPENDS *.cpp)
add_executable(drawbench-bench ${bench_sources})
target_link_libraries(drawbench-bench PRIVATE drawbench_host drawbench_worker benchmark::benchmark)
