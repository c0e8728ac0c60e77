#include <algorithm>
#include <array>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formula/interpolation.hpp"
#include "formula/lexer.hpp"
#include "scenario/sections.hpp"

namespace pendula {
namespace {

std::vector<double> readColumn(Scope& scope, const Json& table, std::string_view key) {
  const Json* list = table.find(key);
  if (list == nullptr)
    throw PlacedError(table, "The key " + ticked(key) + " is missing. A table has `x` and `y`, or a `file`.");
  if (!list->is(Json::Kind::Array))
    throw PlacedError(*list, ticked(key) + " is a list of numbers, such as [0, 1, 2.5].");
  if (count(list->items) > limits::kTableRows)
    throw PlacedError(*list, "There are more rows than the limit of " + withCommas(limits::kTableRows) + ".");
  std::vector<double> column;
  for (const Json& item : list->items) {
    const Expr value = scope.decided(scope.lower(item));
    requireOnly(value, 0, item);
    column.push_back(value.value());
  }
  return column;
}

void checkRows(const Json& table, const std::vector<double>& x, const std::vector<double>& y) {
  if (x.size() != y.size()) {
    throw PlacedError(table, "`x` has " + withCommas(count(x)) + " values and `y` has " + withCommas(count(y)) +
                                 ". They must be of equal length.");
  }
  if (count(x) < 2) throw PlacedError(table, "A table needs at least 2 rows.");
  for (int i = 1; i < count(x); ++i) {
    if (x[i] > x[i - 1]) continue;
    throw PlacedError(table.find("x")->items[i], "The `x` of " + ticked(table.key) +
                                                     " must rise from row to row, but " + shortNumber(x[i], 15) +
                                                     " follows " + shortNumber(x[i - 1], 15) + ".");
  }
}

std::shared_ptr<const Table> makeTable(Scope& scope, const Json& table) {
  if (!table.is(Json::Kind::Object))
    throw PlacedError(table, R"(A table is an object, such as {"x": [0, 1], "y": [0, 2]}.)");
  if (const Json* file = table.find("file")) {
    throw PlacedError(*file,
                      "A `file` is read only for a scenario that itself comes from a file, or from an element's `src`. "
                      "Give the numbers as `x` and `y`, or drop the file on the workbench.");
  }
  for (const std::string_view key : {"columns", "decimal"}) {
    if (const Json* unused = table.find(key)) throw PlacedError(*unused, ticked(key) + " has no use without `file`.");
  }
  constexpr std::array<std::string_view, 3> kInterpolations{"linear", "cubic", "step"};
  constexpr std::array<std::string_view, 2> kOutsides{"hold", "repeat"};
  const auto choice = [&](std::string_view key, std::span<const std::string_view> words, std::string_view what) {
    return table.find(key) == nullptr ? 0 : chooseFrom(*table.find(key), words, what);
  };
  const auto interpolation =
      static_cast<Interpolation>(choice("interpolation", kInterpolations, "kind of interpolation"));
  const bool repeats = choice("outside", kOutsides, "way to go on outside the rows") == 1;

  std::vector<double> x = readColumn(scope, table, "x");
  const std::vector<double> y = readColumn(scope, table, "y");
  checkRows(table, x, y);
  // sin(2π) is not quite sin(0).
  if (repeats && interpolation == Interpolation::Cubic && std::abs(y.back() - y.front()) > 1e-13 * maxAbs(y)) {
    throw PlacedError(table.find("y")->items.back(),
                      "A `cubic` table that repeats must end as it starts, but " + ticked(table.key) + " goes from " +
                          shortNumber(y.front(), 15) + " to " + shortNumber(y.back(), 15) + ".");
  }
  std::vector<Table::Cubic> pieces = interpolate(x, y, interpolation, repeats);
  for (const Table::Cubic& piece : pieces) {
    if (!allFinite(piece)) throw PlacedError(table, "Its slopes are larger than a number can hold.");
  }
  scope.work += 20 * std::int64_t{count(x)};
  return std::make_shared<Table>(table.key, std::move(x), std::move(pieces), repeats);
}

}  // namespace

const Json* Scope::tableEntry(std::string_view name) const {
  const Json* section = scenario_.root ? scenario_.root->find("tables") : nullptr;
  if (section == nullptr) return nullptr;
  if (const Json* exact = section->find(name)) return exact;
  const auto alike = std::find_if(section->items.begin(), section->items.end(),
                                  [&](const Json& table) { return isSameName(table.key, name); });
  return alike != section->items.end() ? &*alike : nullptr;
}

std::shared_ptr<const Table> Scope::tableNamed(std::string_view name) {
  const Json* json = tableEntry(name);
  if (json == nullptr) return nullptr;
  KnownTable& known = names_->tables[json];
  // One that a param has used holds other params as plain numbers, of which the model has no record.
  if (known.table && known.paramsWereInputs == paramsAreInputs_) return known.table;
  if (known.isBeingRead) throw InputError("The table " + ticked(name) + " is made from its own values.");
  if (known.failed) throw KnownError();
  known.failed = known.isBeingRead = true;
  try {
    const Within within(*this, nullptr, -1);
    known.table = makeTable(*this, *json);
  } catch (const InputError&) {
    known.isBeingRead = false;
    throw;
  }
  known = {known.table, paramsAreInputs_};
  return known.table;
}

void readTables(ReadContext& context) {
  const Json* section = context.scenario.root->find("tables");
  for (int i = 0; section != nullptr && section->is(Json::Kind::Object) && i < count(section->items); ++i) {
    ObjectReader table(context, section->items[i]);
    const std::string& name = table.json.key;
    table.checkKeys({"x", "y", "interpolation", "outside", "file", "columns", "decimal"});
    if (!isName(name) || isAmong(" and or not ", name))
      table.error(nullptr,
                  ticked(name) + " cannot be a name. A name is letters, digits and `_`, and starts with no digit.");
    table.attempt(table.json, [&] { table.model.tables.push_back(table.scope.tableNamed(name)); });
  }
}

}  // namespace pendula
