#pragma once

#include <random>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "geometry/vec2.hpp"

namespace pendula::testing {

/// Where a scene is put. The motion must not depend on it.
struct Placement {
  Vec2 shift;
  double mirror = 1;  ///< −1 reflects x; the scene has it as the param `m`
};

/// One to three bodies, `b0` to `b2`, on or above a floor whose middle is at the origin, under one contact `hit`.
class GeneratedScene {
 public:
  std::string text;
  int bodies = 0;
  double duration = 2;
  /// How deep its bodies can sink in under a soft contact.
  double softDepth = 0.2;
  /// Within this distance of the middle, nothing gets below the floor but by going through it.
  double floorHalfWidth = 0;

  [[nodiscard]] std::string textWithRigidContact() const {
    return text.substr(0, text.find(R"("contacts")")) + R"("contacts": {"hit": {"restitution": 0}}})";
  }

 protected:
  GeneratedScene(int seed, Placement placement) : random_(seed), placement_(placement) {}

  template <class Item>
  Item pick(std::initializer_list<Item> items) {
    return items.begin()[random_() % items.size()];
  }

  [[nodiscard]] std::string vector(Vec2 v) const {
    return "[" + shortNumber(placement_.mirror * v.x, 15) + ", " + shortNumber(v.y, 15) + "]";
  }
  [[nodiscard]] std::string point(Vec2 p) const {
    return vector(p + Vec2{placement_.mirror * placement_.shift.x, placement_.shift.y});
  }

  void addFixed(const std::string& name, const std::string& shape, Vec2 position = {}) {
    text +=
        '"' + name + R"(": {"fixed": true, "shape": {"type": )" + shape + "}, \"position\": " + point(position) + "}, ";
  }

  std::mt19937 random_;

 private:
  Placement placement_;
};

}  // namespace pendula::testing
