# The folder that holds a library may be the host's /usr/include, which Emscripten must never see.
set(libraries ${CMAKE_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${libraries})
file(CREATE_LINK ${EIGEN_INCLUDE}/Eigen ${libraries}/Eigen SYMBOLIC)
file(CREATE_LINK ${JSON_INCLUDE}/nlohmann ${libraries}/nlohmann SYMBOLIC)
target_include_directories(pendula_core SYSTEM PUBLIC ${libraries})
target_compile_options(pendula_core PUBLIC -msimd128 -fwasm-exceptions)

set(PENDULA_LINK_LEVEL -O3 CACHE STRING "-O1 links in a moment, and gives a larger binary")

# The element has to be small, so a full build compiles for size what does not run in every step.
set(cold_files
  "^core/(base|model|scenario)/"
  "^core/formula/(calculus|lexer|mends|parser|tex)"
  "^core/dynamics/(assembly|equations|ordering)"
  "^core/geometry/(mass_properties|outline|textbook_searches|trace)"
  "^core/simulation/(description|diagnosis|horizon|loader|search_comparison|typeset)")
if(PENDULA_UNITY)
  list(JOIN cold_files "|" cold_pattern)
  set(cold_sources ${core_sources})
  list(FILTER cold_sources INCLUDE REGEX ${cold_pattern})
  list(REMOVE_ITEM core_sources ${cold_sources})
  add_library(pendula_cold OBJECT)
  add_by_folder(pendula_cold ${cold_sources})
  target_include_directories(pendula_cold PRIVATE core)
  target_include_directories(pendula_cold SYSTEM PRIVATE ${libraries})
  target_compile_options(pendula_cold PRIVATE $<TARGET_PROPERTY:pendula_core,COMPILE_OPTIONS> -Oz)
  target_sources(pendula_core PRIVATE $<TARGET_OBJECTS:pendula_cold>)
endif()
add_by_folder(pendula_core ${core_sources})

add_executable(core wasm/bindings.cpp)
target_compile_options(core PRIVATE -Oz)
target_link_libraries(core PRIVATE pendula_core)
target_link_options(core PRIVATE
  ${PENDULA_LINK_LEVEL} -msimd128 -fwasm-exceptions --bind --no-entry
  -sMODULARIZE -sENVIRONMENT=web,worker -sINCOMING_MODULE_JS_API=[instantiateWasm]
  -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0 -sTEXTDECODER=2
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=16MB -sMAXIMUM_MEMORY=2GB -sTOTAL_STACK=4MB
  -sERROR_ON_UNDEFINED_SYMBOLS=0)
