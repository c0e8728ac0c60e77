#pragma once

#include <functional>
#include <vector>

#include "formula/graph_copier.hpp"
#include "model/model.hpp"

namespace pendula {

/// The uses of params outside a model's formulas: the numbers that follow from them, such as a mass or a start value,
/// and the decisions that reading took on their values. With this record one compiled model serves other values.
/// Every formula given to it reads only params. One that is a constant leaves no record.
class ParamUses {
 public:
  /// Works out formulas of params alone.
  using Evaluate = std::function<double(Expr)>;
  /// Brings some numbers of a model up to date with Model::params. It may throw InputError.
  using Update = std::function<void(Model&, const Evaluate&)>;
  /// A number in a model, such as the mass of the body `index`.
  using Field = double& (*)(Model&, int index);

  /// `values` are those that the model is read with, and must outlive this.
  explicit ParamUses(const std::vector<double>& values) : values_(values), evaluator_(scratch_, &values) {}

  double valueOf(Expr f) { return evaluator_(f).value(); }
  /// The value of f, which is to stand in that field.
  double store(Expr f, Field field, int index);
  void add(Update update) { updates_.push_back(std::move(update)); }
  /// Adds an update, and does it now.
  void run(Model& model, Update update);

  // Each of these limits the values that the model serves.
  /// To those that keep f from `low` to `high`.
  void require(Expr f, double low, double high);
  /// To those that give f its present value, which is returned.
  double decide(Expr f);
  /// To those that give f its present sign, which is returned.
  double decideSign(Expr f);
  /// To this param's present value, which is returned.
  double fix(int param);

  /// Updates the model for its params. False if they are not among the values that it serves.
  bool apply(Model& model) const;

 private:
  struct Guard {
    Expr formula;
    double low = 0;
    double high = 0;
  };

  const std::vector<double>& values_;
  Graph scratch_;
  GraphCopier evaluator_;
  std::vector<Update> updates_;
  std::vector<Guard> guards_;
  std::vector<char> fixed_;  ///< by param
};

}  // namespace pendula
