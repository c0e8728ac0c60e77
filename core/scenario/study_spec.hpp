#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formula/expr.hpp"

namespace pendula {

enum class StudyType { Equilibrium, Modes, Response, Orbit, Lyapunov, Solve, Fit };

inline constexpr std::array<std::string_view, 7> kStudyTypeNames{"equilibrium", "modes", "response", "orbit",
                                                                 "lyapunov",    "solve", "fit"};

/// An entry of `studies`, checked. Each Expr is a formula of the params; each string is a name, or a formula to read.
struct StudySpec {
  struct Along {
    std::string param;
    Expr from;
    Expr to;
  };
  struct Match {
    std::string formula;
    std::vector<double> times;
    std::vector<double> values;
  };
  /// Members of `events` or of `contacts`.
  struct Section {
    std::string name;
    bool isContact = false;
    int first = 0;
    int count = 0;
  };

  std::string name;
  StudyType type = StudyType::Equilibrium;
  std::optional<Along> along;
  Expr count = 20;  ///< of modes, or of the frequencies of a range

  std::string input;
  std::string output;
  std::vector<Expr> omegas;  ///< the list, or the two ends of the range
  bool omegasAreRange = false;

  Expr period;
  std::optional<Section> section;
  Expr settle;
  std::vector<int> free;  ///< places in y

  std::vector<std::string> vary;
  std::vector<std::string> zero;
  std::string objective;
  bool maximizes = false;
  std::vector<Match> matches;
};

}  // namespace pendula
