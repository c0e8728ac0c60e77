#include <cstdlib>

#include "soft/thrown_shapes.hpp"

namespace pendula::testing {
namespace {

/// Set PENDULA_SCENES for a longer run, and PENDULA_FIRST_SCENE to start at a failure.
int sceneNumber(const char* name, int otherwise) {
  const char* text = std::getenv(name);
  return text == nullptr ? otherwise : std::stoi(text);
}

TEST(SoftProperty, ThrownShapesStayInTheirBasinAndTheLedgerCloses) {
  const int first = sceneNumber("PENDULA_FIRST_SCENE", 0);
  for (int seed = first; seed < first + sceneNumber("PENDULA_SCENES", 12); ++seed) {
    const ThrownShapes thrown(seed);
    SCOPED_TRACE("scene " + std::to_string(seed) + ": " + thrown.bodies + thrown.contact);
    SoftScene scene = thrown.scene();
    try {
      double deepest = 0;
      for (int k = 1; k <= 60; ++k) deepest = std::min(deepest, scene.at(k / 20.0, "hit.gap"));
      EXPECT_GT(deepest, -0.06);
      EXPECT_GT(scene.at(3, "min(a.y, b.y)"), -2.6);
      EXPECT_NEAR(scene.at(3, "energy.error"), 0, 1e-4);
    } catch (const std::runtime_error& error) {
      ADD_FAILURE() << error.what();
    }
  }
}

}  // namespace
}  // namespace pendula::testing
