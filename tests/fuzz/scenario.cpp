#include <cstdio>
#include <cstdlib>

#include "invariants.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string fault = pendula::invariants::faultOfScenario({data, size});
  if (fault.empty()) return 0;
  std::fputs(("broken: " + fault + "\n").c_str(), stderr);
  std::abort();
}
