#pragma once

#include <array>

namespace pendula {

struct QuadratureNode {
  double at = 0;
  double weight = 0;
};

/// The five-point Gauss–Legendre rule on [0, 1], exact up to degree 9.
inline constexpr std::array<QuadratureNode, 5> kGaussRule{{{0.046910077030668004, 0.11846344252809454},
                                                           {0.23076534494715845, 0.23931433524968324},
                                                           {0.5, 0.28444444444444444},
                                                           {0.7692346550528415, 0.23931433524968324},
                                                           {0.953089922969332, 0.11846344252809454}}};

}  // namespace pendula
