# The folder that holds a library may be the host's /usr/include, which Emscripten must never see.
set(libraries ${CMAKE_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${libraries})
file(CREATE_LINK ${EIGEN_INCLUDE}/Eigen ${libraries}/Eigen SYMBOLIC)
target_include_directories(pendula_core SYSTEM PUBLIC ${libraries})
target_compile_options(pendula_core PUBLIC -msimd128 -fwasm-exceptions)

set(PENDULA_LINK_LEVEL -O3 CACHE STRING "-O1 links in a moment, and gives a larger binary")

# Takes the files that match one of the patterns out of core_sources, and compiles them at -O`level`.
function(compile_smaller level)
  list(JOIN ARGN "|" pattern)
  set(sources ${core_sources})
  list(FILTER sources INCLUDE REGEX "^core/(${pattern})")
  list(REMOVE_ITEM core_sources ${sources})
  set(core_sources ${core_sources} PARENT_SCOPE)
  set(target pendula_O${level})
  add_library(${target} OBJECT)
  add_by_folder(${target} ${sources})
  target_include_directories(${target} PRIVATE core)
  target_include_directories(${target} SYSTEM PRIVATE ${libraries})
  target_compile_options(${target} PRIVATE $<TARGET_PROPERTY:pendula_core,COMPILE_OPTIONS> -O${level} -fno-unroll-loops)
  target_sources(pendula_core PRIVATE $<TARGET_OBJECTS:${target}>)
endfunction()

# The element has to be small, so a full build leaves -O3 to the inner loops. The level changes no bit of a result.
if(PENDULA_UNITY)
  target_compile_options(pendula_core PUBLIC -flto)
  compile_smaller(z # what does not run in every step
    "base/" "scenario/" "typeset/"
    "formula/(lexer|mends|parser)"
    "dynamics/(assembly|equations|ordering)"
    "geometry/(mass_properties|outline|textbook_searches|trace)"
    "simulation/(description|diagnosis|horizon|loader|methods|search_comparison)")
  set(branching "model/" "geometry/" "contact/soft" "simulation/picture")
  set(occasional "formula/(calculus|expr|graph)" "contact/(nearest|rigid)" "simulation/[^p]" "simulation/probes")
  if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
    compile_smaller(s ${occasional} ${branching}) # an older clang makes larger code, so size has to cost some speed
  else()
    compile_smaller(s ${occasional})
    compile_smaller(2 ${branching})
  endif()
endif()
add_by_folder(pendula_core ${core_sources})

add_executable(core wasm/bindings.cpp)
target_compile_options(core PRIVATE -Oz)
target_link_libraries(core PRIVATE pendula_core)
target_link_options(core PRIVATE
  ${PENDULA_LINK_LEVEL} -msimd128 -fwasm-exceptions --bind --no-entry
  -sMODULARIZE -sENVIRONMENT=web,worker -sINCOMING_MODULE_JS_API=[instantiateWasm]
  -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0 -sTEXTDECODER=2
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=16MB -sMAXIMUM_MEMORY=2GB -sTOTAL_STACK=4MB)
