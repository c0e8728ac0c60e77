# The module pendula._core. scikit-build-core runs this, as pyproject.toml tells it to.
set(PENDULA_CORE_LIBRARY "" CACHE FILEPATH "A libpendula_core.a to link, in place of compiling the core")

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(_core STABLE_ABI NB_SUPPRESS_WARNINGS python/bindings/module.cpp python/bindings/interpreter.cpp)
target_include_directories(_core SYSTEM PRIVATE ${QUICKJS_INCLUDE})
target_link_libraries(_core PRIVATE ${QUICKJS_LIBRARY})
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_options(_core PRIVATE LINKER:--exclude-libs,ALL) # another package may hold another QuickJS
endif()

if(PENDULA_CORE_LIBRARY)
  set_target_properties(pendula_core PROPERTIES EXCLUDE_FROM_ALL ON)
  target_include_directories(_core PRIVATE core)
  target_compile_options(_core PRIVATE $<TARGET_PROPERTY:pendula_core,INTERFACE_COMPILE_OPTIONS>)
  target_link_libraries(_core PRIVATE ${PENDULA_CORE_LIBRARY})
else()
  target_link_libraries(_core PRIVATE pendula_core)
endif()

install(TARGETS _core LIBRARY DESTINATION pendula)
install(DIRECTORY ${PENDULA_WHEEL_PARTS}/pendula/ DESTINATION pendula)
