#pragma once

#include <nanobind/nanobind.h>

namespace pendula::python {

/// Adds the class Interpreter, which runs JavaScript.
void bindInterpreter(nanobind::module_& module);

}  // namespace pendula::python
