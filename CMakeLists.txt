cmake_minimum_required(VERSION 3.20)
project(pendula CXX)

option(PENDULA_UNITY "Compile each folder as one file: quicker from cold, slower after an edit" OFF)
option(PENDULA_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(PENDULA_FUZZ "Also build the libFuzzer targets of tests/fuzz; needs Clang" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(SKBUILD)
  include(python/parts.cmake)
endif()

# Eigen is header-only, so the host's copy serves Emscripten too.
find_path(EIGEN_INCLUDE Eigen/Core PATH_SUFFIXES eigen3 REQUIRED NO_CMAKE_FIND_ROOT_PATH)

function(find_sources variable root)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/${root}/*.cpp)
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# Adds sources to a target, as one unity group a folder.
function(add_by_folder target)
  foreach(source IN LISTS ARGN)
    get_filename_component(folder ${source} DIRECTORY)
    string(REPLACE "/" "_" group ${folder})
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  target_sources(${target} PRIVATE ${ARGN})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${PENDULA_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

add_library(pendula_core STATIC)
target_include_directories(pendula_core PUBLIC core)
# No fused multiply-add: one build gives the same bits on every machine.
target_compile_options(pendula_core PUBLIC -ffp-contract=off -Wall -Wextra -Wno-missing-field-initializers)
if(PENDULA_UNITY AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  target_compile_options(pendula_core PUBLIC -Wno-subobject-linkage) # it takes an included .cpp for a header
endif()

find_sources(core_sources core)
if(EMSCRIPTEN)
  include(wasm/build.cmake)
  return()
endif()

add_by_folder(pendula_core ${core_sources})
target_include_directories(pendula_core SYSTEM PUBLIC ${EIGEN_INCLUDE})
# So that it can go into Python's module. The tests' wheel takes the library that the C++ tests have built.
set_target_properties(pendula_core PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
if(SKBUILD)
  include(python/build.cmake)
  return()
endif()

if(PENDULA_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(pendula_core PUBLIC ${sanitizers} -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS)
  target_link_options(pendula_core PUBLIC ${sanitizers})
endif()

if(PENDULA_FUZZ)
  target_compile_options(pendula_core PUBLIC -fsanitize=fuzzer-no-link)
  foreach(name formula scenario)
    add_executable(fuzz_${name} tests/fuzz/${name}.cpp)
    target_include_directories(fuzz_${name} PRIVATE tests/core)
    target_link_libraries(fuzz_${name} PRIVATE pendula_core -fsanitize=fuzzer)
  endforeach()
endif()

enable_testing()
find_package(GTest REQUIRED)
add_executable(core_tests)
find_sources(test_sources tests/core)
add_by_folder(core_tests ${test_sources})
target_include_directories(core_tests PRIVATE tests/core)
target_compile_definitions(core_tests PRIVATE PENDULA_ROOT="${PROJECT_SOURCE_DIR}")
target_link_libraries(core_tests PRIVATE pendula_core GTest::gtest_main)
add_test(NAME core COMMAND core_tests)
