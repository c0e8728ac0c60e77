#pragma once

#include <vector>

#include "formula/graph.hpp"

namespace pendula {

/// Copies expressions from one graph into another, and simplifies them on the way. It leaves the source as it is, and
/// copies each node once. One copier serves one source.
class GraphCopier {
 public:
  /// With `params`, which must outlive it, each Param input becomes its value, and constants fold.
  explicit GraphCopier(Graph& target, const std::vector<double>* params = nullptr) : target_(target), params_(params) {}

  Expr operator()(Expr f);

 private:
  [[nodiscard]] Expr copyOf(const Node& node) const;

  Graph& target_;
  const std::vector<double>* params_;
  std::vector<int> places_;  ///< by node of the source: where its copy is in copies_, or -1
  std::vector<Expr> copies_;
  std::vector<int> pending_;
};

}  // namespace pendula
