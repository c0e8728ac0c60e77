cmake_minimum_required(VERSION 3.20)
project(pendula CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_path(EIGEN_INCLUDE Eigen/Core PATH_SUFFIXES eigen3 REQUIRED)
find_path(JSON_INCLUDE nlohmann/json.hpp REQUIRED)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS core/*.cpp)
add_library(pendula_core STATIC ${core_sources})
target_include_directories(pendula_core PUBLIC core)
target_include_directories(pendula_core SYSTEM PUBLIC ${EIGEN_INCLUDE} ${JSON_INCLUDE})
# No fused multiply-add: one build gives the same bits on every machine.
target_compile_options(pendula_core PUBLIC -ffp-contract=off -Wall -Wextra -Wno-missing-field-initializers)

enable_testing()
find_package(GTest REQUIRED)
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS tests/core/*.cpp)
add_executable(core_tests ${test_sources})
target_include_directories(core_tests PRIVATE tests/core)
target_link_libraries(core_tests PRIVATE pendula_core GTest::gtest_main)
add_test(NAME core COMMAND core_tests)
