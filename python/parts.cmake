# What the wheel takes from the JavaScript build: the element, the script and the examples, and where the libraries are.
set(PENDULA_WHEEL_PARTS "" CACHE PATH "A folder that scripts/wheel-parts.js has filled; it is run unless this is given")
if(NOT PENDULA_WHEEL_PARTS)
  find_program(NODE node)
  if(NOT NODE)
    message(FATAL_ERROR "Building the wheel needs Node, for the element. The wheel itself then needs none.")
  endif()
  set(PENDULA_WHEEL_PARTS ${CMAKE_BINARY_DIR}/parts)
  # The flags of the native compiler must not reach Emscripten.
  execute_process(
    COMMAND ${CMAKE_COMMAND} -E env --unset=CFLAGS --unset=CXXFLAGS --unset=CPPFLAGS --unset=LDFLAGS
      ${NODE} scripts/wheel-parts.js ${PENDULA_WHEEL_PARTS}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMAND_ERROR_IS_FATAL ANY)
endif()
include(${PENDULA_WHEEL_PARTS}/libraries.cmake)
