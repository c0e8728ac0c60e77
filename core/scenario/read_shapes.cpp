#include <array>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "scenario/sections.hpp"

namespace pendula {
namespace {

enum ShapeType { kCircle, kEllipse, kBox, kRod, kPolygon, kPolyline, kCurve, kLine, kGraph };
constexpr std::array<std::string_view, 9> kShapeTypes{"circle",   "ellipse", "box",  "rod",  "polygon",
                                                      "polyline", "curve",   "line", "graph"};

void checkShapeKeys(const ObjectReader& shape, int type) {
  switch (type) {
    case kCircle: return shape.checkKeys({"type", "radius", "hollow"});
    case kEllipse: return shape.checkKeys({"type", "a", "b", "hollow"});
    case kBox: return shape.checkKeys({"type", "width", "height", "hollow"});
    case kRod: return shape.checkKeys({"type", "length"});
    case kPolygon: return shape.checkKeys({"type", "points", "hollow"});
    case kPolyline: return shape.checkKeys({"type", "points"});
    case kCurve: return shape.checkKeys({"type", "x", "y", "range", "hollow"});
    case kLine: return shape.checkKeys({"type"});
    default: return shape.checkKeys({"type", "y"});
  }
}

/// All that a shape is made from. Members of a group that have the same recipe share one outline.
class Recipe {
 public:
  explicit Recipe(ObjectReader& shape) : shape_(shape) {}

  void addSize(std::string_view key) { values.emplace_back(shape_.number(shape_.require(key), 1, Bound::Positive)); }

  void addPair(const Json* pair, std::string_view form) {
    const Vector both = shape_.vector(pair, 0, form);
    values.insert(values.end(), {both.x, both.y});
  }

  void addPoints() {
    const Json* list = shape_.require("points");
    if (list == nullptr) return;
    if (!list->is(Json::Kind::Array)) return shape_.error(list, "`points` is a list such as [[0, 0], [1, 0], [0, 1]].");
    if (count(list->items) > limits::kOutlinePoints) {
      return shape_.error(list, "There are more points than the limit of " + withCommas(limits::kOutlinePoints) + ".");
    }
    for (const Json& point : list->items) addPair(&point, "[x, y]");
  }

  void addFunction(std::string_view key, std::string_view variable) {
    const Scope::Binding binding(shape_.scope, variable, shape_.model.graph->input(Source::Argument));
    values.push_back(shape_.formula(shape_.require(key), bit(Source::Argument)));
  }

  [[nodiscard]] std::vector<Vec2> points() const {
    std::vector<Vec2> result;
    for (int i = 0; i + 1 < count(values); i += 2) result.push_back({values[i].value(), values[i + 1].value()});
    return result;
  }

  std::vector<Expr> values;

 private:
  ObjectReader& shape_;
};

Outline outlineFrom(int type, const Recipe& recipe, bool hollow) {
  const std::vector<Expr>& values = recipe.values;
  const auto half = [&](int i) { return values[i].value() / 2; };
  switch (type) {
    case kCircle: return Outline::circle(values[0].value(), hollow);
    case kEllipse: return Outline::ellipse(values[0].value(), values[1].value(), hollow);
    case kBox:
      return Outline::polygon({{-half(0), -half(1)}, {half(0), -half(1)}, {half(0), half(1)}, {-half(0), half(1)}},
                              hollow);
    case kRod: return Outline::polyline({{-half(0), 0}, {half(0), 0}});
    case kPolygon: return Outline::polygon(recipe.points(), hollow);
    case kPolyline: return Outline::polyline(recipe.points());
    case kCurve:
      return Outline::parametric(values[0], values[1],
                                 count(values) > 2 ? std::optional(recipe.points()[1]) : std::nullopt, hollow);
    case kLine: return Outline::line();
    default: return Outline::graph(values[0]);
  }
}

}  // namespace

int readShape(Member& member, const Json& json) {
  if (!json.is(Json::Kind::Object))
    throw PlacedError(json, R"(A shape is an object, such as {"type": "circle", "radius": 1}.)");
  ObjectReader shape(member.context, json);
  if (shape.require("type") == nullptr) throw KnownError();
  const int type = chooseFrom(*shape["type"], kShapeTypes, "type of shape");
  if (member.index == 0) checkShapeKeys(shape, type);

  Recipe recipe(shape);
  if (type == kCircle) recipe.addSize("radius");
  if (type == kRod) recipe.addSize("length");
  if (type == kEllipse || type == kBox) {
    recipe.addSize(type == kBox ? "width" : "a");
    recipe.addSize(type == kBox ? "height" : "b");
  }
  if (type == kPolygon || type == kPolyline) recipe.addPoints();
  if (type == kGraph) recipe.addFunction("y", "x");
  if (type == kCurve) {
    recipe.addFunction("x", "s");
    recipe.addFunction("y", "s");
    if (shape["range"] != nullptr) recipe.addPair(shape["range"], "[from, to]");
  }
  const bool hollow = shape.number(shape["hollow"], 0) != 0;
  if (shape.failed()) throw KnownError();

  std::vector<double> key{static_cast<double>(type), hollow ? 1.0 : 0.0};
  for (const Expr value : recipe.values) key.insert(key.end(), {value.value(), static_cast<double>(value.node())});
  std::vector<Outline>& outlines = member.model.outlines;
  if (key != member.context.latestShape) {
    try {
      outlines.push_back(outlineFrom(type, recipe, hollow));
    } catch (const InputError& error) {
      throw PlacedError(json, error.what());
    }
    member.context.latestShape = std::move(key);
    member.context.latestMass = massProperties(outlines.back());
    // Preparing a curve takes far more than reading it.
    member.scope.work += outlines.back().curve ? 100'000 : 10 * count(recipe.values);
  }
  return count(outlines) - 1;
}

}  // namespace pendula
