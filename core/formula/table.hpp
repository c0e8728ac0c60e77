#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "formula/expr.hpp"
#include "formula/interval.hpp"

namespace pendula {

/// A function of one argument that is a polynomial between each two knots. In a formula it is two nodes: a Floor that
/// counts pieces in place of whole numbers, and a Spline that takes that piece. A run therefore locates knots as it
/// does other kinks. The nodes refer to the table, so it must outlive every graph and tape that has them.
class Table {
 public:
  /// The coefficients of 1, d, d² and d³, where d is the distance from the piece's first knot.
  using Cubic = std::array<double, 4>;

  /// `pieces` has one before the first knot (about that knot), and one from each knot on. If the table repeats, the
  /// first and the last of them have no use.
  Table(std::string name, std::vector<double> knots, std::vector<Cubic> pieces, bool repeats);
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;

  [[nodiscard]] Expr operator()(Expr x) const { return onPiece(x, pieceOf(x)); }
  /// Tables with the same knots can share this switch.
  [[nodiscard]] Expr pieceOf(Expr x) const;
  [[nodiscard]] Expr onPiece(Expr x, Expr piece, int order = 0) const;

  /// Piece 0 starts at the first knot. Where the table repeats, the count goes on through the periods.
  [[nodiscard]] double pieceAt(double x) const;
  /// Infinite for the outer ends of a table that does not repeat.
  [[nodiscard]] double startOf(double piece) const;
  /// The derivative of this order of a piece's polynomial, which goes on beyond its knots.
  [[nodiscard]] double valueAt(double x, double piece, int order) const;
  /// Bounds on that, where x lies in whichever of these pieces it belongs to.
  [[nodiscard]] Interval rangeOn(Interval x, Interval pieces, int order) const;

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::vector<double>& knots() const { return knots_; }
  /// The value at a knot, as it was given.
  [[nodiscard]] double valueAtKnot(int knot) const { return pieces_[knot + 1][0]; }

  /// What the `value` of a Floor or Spline node refers to.
  struct Derivative {
    const Table* table;
    int order;
  };
  static const Derivative& behind(double handle);

 private:
  struct Located {
    int index;     ///< in pieces_
    double start;  ///< of its d
  };
  [[nodiscard]] Located locate(double piece) const;
  [[nodiscard]] double handleOf(int order) const;
  [[nodiscard]] Interval rangeOfWholePieces(int first, int end, int order) const;

  std::string name_;
  std::vector<double> knots_;
  std::vector<Cubic> pieces_;
  bool repeats_;
  int degree_ = 0;
  std::array<Derivative, 4> derivatives_{{{this, 0}, {this, 1}, {this, 2}, {this, 3}}};
  /// By order: a segment tree of the pieces' ranges, made on first use.
  mutable std::array<std::vector<Interval>, 4> ranges_;
};

/// The argument from which on a Floor node with this `value` is `level`.
inline double floorThreshold(double value, double level) {
  return value == 0 ? level : Table::behind(value).table->startOf(level);
}

}  // namespace pendula
