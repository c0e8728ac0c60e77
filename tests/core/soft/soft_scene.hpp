#pragma once

#include "support/scene.hpp"

namespace pendula::testing {

/// A scene with one contact, `hit`, from the members of its three main sections.
class SoftScene : public Scene {
 public:
  SoftScene(const std::string& bodies, const std::string& contact, const std::string& rest = "",
            const LoadOptions& options = {})
      : Scene(R"({"bodies": {)" + bodies + R"(}, "contacts": {"hit": {)" + contact + "}}, " + rest + "}", options) {}
};

inline const std::string kSoftFloor = R"j("floor": {"shape": {"type": "line"}}, )j";
inline const std::string kSoftGravity = R"j("gravity": [0, -10], )j";

}  // namespace pendula::testing
