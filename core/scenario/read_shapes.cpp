#include <algorithm>
#include <array>
#include <utility>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "scenario/refusals.hpp"
#include "scenario/sections.hpp"

namespace pendula {
namespace {

enum ShapeType { kCircle, kEllipse, kBox, kRod, kPolygon, kPolyline, kCurve, kLine, kGraph };
constexpr std::array<std::string_view, 9> kShapeTypes{"circle",   "ellipse", "box",  "rod",  "polygon",
                                                      "polyline", "curve",   "line", "graph"};

constexpr int kMostCurves = limits::kLoweredOperations / limits::kOperationsOfCurve;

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

/// All that a shape is made from: its sizes or points, or its formulas and then their range.
struct ShapeData {
  int type = kCircle;
  bool hollow = false;
  std::vector<Expr> values;
};

/// Reads a shape's data. Neighbours in a group that have the same data share one outline.
class ShapeReader : public ShapeData {
 public:
  ShapeReader(ObjectReader& shape, int kind) : ShapeData{kind}, shape_(shape) {}

  void addSize(std::string_view key) { values.emplace_back(shape_.constant(shape_.require(key), 1, Bound::Positive)); }

  void addPair(const Json* pair, std::string_view form) {
    const Vector both = shape_.vector(pair, 0, form);
    values.push_back(both.x);
    values.push_back(both.y);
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
    const Scope::Binding binding(shape_.scope, variable, shape_.model.graph->input(InputKind::Argument));
    values.push_back(shape_.formula(shape_.require(key), bit(InputKind::Argument)));
  }

  [[nodiscard]] bool isCurved() const {
    return type == kEllipse || type == kCurve || type == kGraph || (type == kCircle && hollow);
  }

  [[nodiscard]] int edges() const {
    if (type == kPolygon || type == kPolyline) return count(values) / 2 - (type == kPolyline ? 1 : 0);
    return type == kBox ? 4 : type == kRod ? 1 : 0;
  }

  /// Makes `latest` the key of this data. False if it was that already.
  bool replaces(std::vector<double>& latest) const {
    bool differs = latest.size() != 2 * values.size() + 2;
    latest.resize(2 * values.size() + 2);
    auto next = latest.begin();
    const auto put = [&](double part) { differs = std::exchange(*next++, part) != part || differs; };
    put(type);
    put(hollow ? 1 : 0);
    for (const Expr value : values) {
      put(value.value());
      put(value.node());
    }
    return differs;
  }

 private:
  ObjectReader& shape_;
};

bool holdsFormula(const Json& value) {
  if (value.is(Json::Kind::String)) return value.key != "type";
  return std::any_of(value.items.begin(), value.items.end(), holdsFormula);
}

Outline outlineFrom(const ShapeData& data, const std::vector<double>& params) {
  const bool hollow = data.hollow;
  Graph graph;
  GraphCopier copy(graph, &params);
  std::vector<Expr> values;
  for (const Expr value : data.values) values.push_back(copy(value));
  const auto points = [&] {
    std::vector<Vec2> result;
    for (int i = 0; i + 1 < count(values); i += 2) result.push_back({values[i].value(), values[i + 1].value()});
    return result;
  };
  const auto half = [&](int i) { return values[i].value() / 2; };
  switch (data.type) {
    case kCircle: return Outline::circle(values[0].value(), hollow);
    case kEllipse: return Outline::ellipse(values[0].value(), values[1].value(), hollow);
    case kBox:
      return Outline::polygon({{-half(0), -half(1)}, {half(0), -half(1)}, {half(0), half(1)}, {-half(0), half(1)}},
                              hollow);
    case kRod: return Outline::polyline({{-half(0), 0}, {half(0), 0}});
    case kPolygon: return Outline::polygon(points(), hollow);
    case kPolyline: return Outline::polyline(points());
    case kCurve:
      return Outline::parametric(values[0], values[1], count(values) > 2 ? std::optional(points()[1]) : std::nullopt,
                                 hollow);
    case kLine: return Outline::line();
    default: return Outline::graph(values[0]);
  }
}

/// The mass properties of the latest outline. If it depends on params they become inputs, which are updated with it.
UnitShape unitShapeOf(ReadContext& context, const ShapeData& data) {
  const int outline = count(context.scenario.model.outlines) - 1;
  const MassProperties unit = massProperties(context.scenario.model.outlines[outline]);
  UnitShape shape{{unit.centroid.x, unit.centroid.y}, unit.inertia, data.type == kCircle ? data.values[0] : 0};
  if (std::none_of(data.values.begin(), data.values.end(), [](Expr f) { return f.reads(InputKind::Param); }))
    return shape;

  const int first = count(context.scenario.model.params);
  shape.inertia = context.addDerivedParam(unit.inertia);
  const Vector centroid{context.addDerivedParam(unit.centroid.x), context.addDerivedParam(unit.centroid.y)};
  if (data.type == kPolygon || data.type == kPolyline || data.type == kCurve) shape.centroid = centroid;
  context.scenario.scope.uses.add([=](Model& model, const ParamUses::Evaluate&) {
    const MassProperties updated = massProperties(model.outlines[outline] = outlineFrom(data, model.params));
    model.params[first] = updated.inertia;
    model.params[first + 1] = updated.centroid.x;
    model.params[first + 2] = updated.centroid.y;
  });
  return shape;
}

ShapeReader readData(const Member& member, ObjectReader& shape) {
  if (!shape.json.is(Json::Kind::Object))
    throw PlacedError(shape.json, R"(A shape is an object, such as {"type": "circle", "radius": 1}.)");
  if (shape.require("type") == nullptr) throw KnownError();
  const int type = chooseFrom(*shape["type"], kShapeTypes, "type of shape");
  if (member.index == 0) checkShapeKeys(shape, type);

  ShapeReader data(shape, type);
  if (type == kCircle) data.addSize("radius");
  if (type == kRod) data.addSize("length");
  if (type == kEllipse || type == kBox) {
    data.addSize(type == kBox ? "width" : "a");
    data.addSize(type == kBox ? "height" : "b");
  }
  if (type == kPolygon || type == kPolyline) data.addPoints();
  if (type == kGraph) data.addFunction("y", "x");
  if (type == kCurve) {
    data.addFunction("x", "s");
    data.addFunction("y", "s");
    if (shape["range"] != nullptr) data.addPair(shape["range"], "[from, to]");
  }
  data.hollow = shape.number(shape["hollow"], 0) != 0;
  if (shape.failed()) throw KnownError();

  return data;
}

}  // namespace

bool mayHaveTooManyShapes(Scope& scope) {
  double edges = 0;
  double curves = 0;
  for (const Entry& entry : scope.entries()) {
    const Json* shape = entry.section == Section::Bodies && !entry.failed ? entry.json->find("shape") : nullptr;
    const Json* type = shape != nullptr ? shape->find("type") : nullptr;
    if (type == nullptr) continue;
    const double distinct = holdsFormula(*shape) ? entry.members.size() : 1;
    const Json* points = shape->find("points");
    edges += distinct * (points != nullptr     ? count(points->items)
                         : type->text == "box" ? 4
                         : type->text == "rod" ? 1
                                               : 0);
    const bool isCurved = type->text == "ellipse" || type->text == "curve" || type->text == "graph" ||
                          (type->text == "circle" && shape->find("hollow") != nullptr);
    if (isCurved) curves += distinct;
  }
  return edges > limits::kOutlineEdges || curves > kMostCurves;
}

void countShape(Member& member) {
  if (member["shape"] == nullptr) return;
  member.scope.allowDraws();
  ObjectReader shape(member.context, *member["shape"]);
  const ShapeReader data = readData(member, shape);
  ShapeCount& counted = member.context.shapeCount;
  if (!data.replaces(counted.latest)) return;
  if ((counted.edges += data.edges()) > limits::kOutlineEdges) {
    throw PlacedError(shape.json, "The shapes have more edges than the limit of " + withCommas(limits::kOutlineEdges) +
                                      ". Neighbours in a group that have the same shape count once.");
  }
  if (data.isCurved() && ++counted.curves > kMostCurves && member.index + 1 < member.entry.members.size())
    throw PlacedError(shape.json, refusals::ofAllOperations() + " A curved outline counts as " +
                                      withCommas(limits::kOperationsOfCurve) + ".");
}

std::vector<Expr> shapeDataOf(ReadContext& context, int body) {
  const std::string name = context.scenario.model.bodyName(body);
  Entry& entry = *context.scenario.scope.find(name.substr(0, name.find('[')));
  Member member(context, entry, body - entry.first);
  member.scope.allowDraws();
  ObjectReader shape(context, *member["shape"]);
  return readData(member, shape).values;
}

int readShape(Member& member, const Json& json) {
  ObjectReader shape(member.context, json);
  const ShapeReader data = readData(member, shape);
  std::vector<Outline>& outlines = member.model.outlines;
  if (data.replaces(member.context.latestShape)) {
    try {
      outlines.push_back(outlineFrom(data, member.model.params));
    } catch (const InputError& error) {
      member.context.latestShape.clear();
      throw PlacedError(json, error.what());
    }
    member.context.latestUnitShape = unitShapeOf(member.context, data);
    // Preparing a curve takes far more than reading it.
    member.scope.work +=
        data.isCurved() ? limits::kWorkOfOperation * limits::kOperationsOfCurve : 10 * count(data.values);
  }
  return count(outlines) - 1;
}

}  // namespace pendula
