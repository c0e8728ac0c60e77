

#include "soft/thrown_shapes.hpp"
#include "support/seeds.hpp"

namespace pendula::testing {
namespace {

TEST(SoftProperty, ThrownShapesStayInTheirBasinAndTheLedgerCloses) {
  for (const int seed : seedsToTry(220)) {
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
