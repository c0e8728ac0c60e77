# The folder that holds a library may be the host's /usr/include, which Emscripten must never see.
set(libraries ${CMAKE_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${libraries})
file(CREATE_LINK ${EIGEN_INCLUDE}/Eigen ${libraries}/Eigen SYMBOLIC)
file(CREATE_LINK ${JSON_INCLUDE}/nlohmann ${libraries}/nlohmann SYMBOLIC)
target_include_directories(pendula_core SYSTEM PUBLIC ${libraries})
target_compile_options(pendula_core PUBLIC -msimd128 -fwasm-exceptions)

set(PENDULA_LINK_LEVEL -O3 CACHE STRING "-O1 links in a moment, and gives a larger binary")

add_executable(core bindings.cpp)
target_compile_options(core PRIVATE -Oz)
target_link_libraries(core PRIVATE pendula_core)
target_link_options(core PRIVATE
  ${PENDULA_LINK_LEVEL} -msimd128 -fwasm-exceptions --bind --no-entry
  -sMODULARIZE -sENVIRONMENT=web,worker -sINCOMING_MODULE_JS_API=[instantiateWasm]
  -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0 -sTEXTDECODER=2
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=16MB -sMAXIMUM_MEMORY=2GB -sTOTAL_STACK=4MB
  -sERROR_ON_UNDEFINED_SYMBOLS=0)
set_target_properties(core PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})
