# The folder that holds a library may be the host's /usr/include, which Emscripten must never see.
set(libraries ${CMAKE_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${libraries})
file(CREATE_LINK ${EIGEN_INCLUDE}/Eigen ${libraries}/Eigen SYMBOLIC)
target_include_directories(pendula_core SYSTEM PUBLIC ${libraries})
target_compile_options(pendula_core PUBLIC -msimd128 -fwasm-exceptions -fno-rtti)
# Streams and the names of types would only add to the size of the element.
target_compile_definitions(pendula_core PUBLIC EIGEN_NO_IO EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)

# Newer Emscriptens have two encodings of exceptions. The older one runs in Node 20 and in browsers from 2022 on.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-sWASM_LEGACY_EXCEPTIONS=1 HAS_EXCEPTION_ENCODINGS)
if(HAS_EXCEPTION_ENCODINGS)
  target_compile_options(pendula_core PUBLIC -sWASM_LEGACY_EXCEPTIONS=1)
  target_link_options(pendula_core PUBLIC -sWASM_LEGACY_EXCEPTIONS=1)
endif()

set(PENDULA_LINK_LEVEL -O3 CACHE STRING "-O1 links in a moment, and gives a larger binary")

# Moves the files that match one of the patterns from core_sources to a library that is compiled at -O`level`.
function(compile_at level)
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
  target_compile_definitions(${target} PRIVATE $<TARGET_PROPERTY:pendula_core,COMPILE_DEFINITIONS>)
  target_sources(pendula_core PRIVATE $<TARGET_OBJECTS:${target}>)
endfunction()

# The first rule that matches a file wins, and what is left, the inner loops, gets -O3. The level changes no result.
if(PENDULA_UNITY)
  target_compile_options(pendula_core PUBLIC -flto)
  compile_at(z base/ scenario/ typeset/ studies/ # what does not run in every step
    "formula/(calculus|graph_copier|interpolation|lexer|parser|routine|suggestions)"
    "dynamics/(assembly|deriver|equations|fill_estimate|ordering)" "model/(contacts|members)"
    "geometry/(mass_properties|outline|textbook_searches|trace)"
    "[a-z/]+/(compiler|description|diagnosis|horizon|launcher|loader|methods|search_comparison|start_constants)")
  compile_at(s simulation/ readings/ run/ model/ geometry/ "contact/(nearest|rigid|soft)" # code that mostly branches
    "formula/(expr|graph|interval_tape|resolution|table|tracer)" "dynamics/(formula_series|gap_rows|[a-z_]*jacobians)")
  compile_at(2 contact/ integrate/ "dynamics/(dynamics|kkt_solver|motion_series|step_resolution)") # short loops
endif()
add_by_folder(pendula_core ${core_sources})

find_sources(binding_sources wasm)
add_executable(core ${binding_sources})
target_compile_options(core PRIVATE -Oz)
target_link_libraries(core PRIVATE pendula_core)
target_link_options(core PRIVATE
  ${PENDULA_LINK_LEVEL} -msimd128 -fwasm-exceptions -fno-rtti --bind --no-entry
  -sMODULARIZE -sENVIRONMENT=web,worker -sINCOMING_MODULE_JS_API=[instantiateWasm]
  -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0 -sTEXTDECODER=2
  -sALLOW_TABLE_GROWTH -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=16MB -sMAXIMUM_MEMORY=2GB -sTOTAL_STACK=4MB)
