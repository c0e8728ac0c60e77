#include <algorithm>

#include "base/text.hpp"
#include "scenario/sections.hpp"

namespace pendula {
namespace {

class StudyReader : public ObjectReader {
 public:
  StudyReader(ReadContext& shared, const Json& entry) : ObjectReader(shared, entry) { spec_.name = entry.key; }

  StudySpec read() {
    if (!json.is(Json::Kind::Object))
      throw InputError(R"(A study is an object, such as {"type": "modes"}, not )" + json.kindName() + ".");
    if (require("type") == nullptr) return spec_;
    spec_.type = static_cast<StudyType>(chooseFrom(*json.find("type"), kStudyTypeNames, "type of study"));
    switch (spec_.type) {
      case StudyType::Equilibrium:
        checkKeys({"type", "along"});
        readAlong();
        break;
      case StudyType::Modes:
        checkKeys({"type", "count"});
        spec_.count = whole(*this, json.find("count"), spec_.count);
        break;
      case StudyType::Response: readResponse(); break;
      case StudyType::Orbit: readOrbit(); break;
      case StudyType::Lyapunov: checkKeys({"type", "settle"}); break;
      case StudyType::Solve: readSolve(); break;
      case StudyType::Fit: readFit(); break;
    }
    if (!failed()) spec_.settle = constant(json.find("settle"), 0, Bound::NotNegative);
    return spec_;
  }

 private:
  static Expr whole(ObjectReader& reader, const Json* value, Expr otherwise) {
    constexpr double kMost = 100'000;
    if (value == nullptr) return otherwise;
    const double number = reader.number(value, 1, Bound::Positive);
    if (number != std::floor(number) || number > kMost)
      reader.error(value, "`count` must be a whole number, at most the limit of 100,000.");
    return number;
  }

  /// A list's items; anything else is a list of one.
  static std::vector<const Json*> itemsOf(const Json* value) {
    if (value == nullptr) return {};
    if (!value->is(Json::Kind::Array)) return {value};
    if (value->items.empty()) throw PlacedError(*value, "This list is empty.");
    std::vector<const Json*> items;
    for (const Json& item : value->items) items.push_back(&item);
    return items;
  }

  std::string param(const Json* name) {
    if (name == nullptr) return "";
    if (!name->is(Json::Kind::String))
      throw PlacedError(*name, "This must be a param's name, not " + name->kindName() + ".");
    attempt(*name, [&] { loneParamNamed(scope, name->text); });
    return name->text;
  }

  /// The text of a formula that can be read.
  std::string reading(const Json* value) {
    if (value == nullptr) return "";
    if (!value->is(Json::Kind::String))
      throw PlacedError(*value, "This must be a formula, not " + value->kindName() + ".");
    formula(value, kOfAnything);
    return value->text;
  }

  void readAlong() {
    if (json.find("along") == nullptr) return;
    const Json& value = *json.find("along");
    if (!value.is(Json::Kind::Object))
      throw PlacedError(value, R"(`along` is such as {"param": "P", "from": 0, "to": 40}.)");
    ObjectReader along(context, value);
    along.checkKeys({"param", "from", "to"});
    spec_.along = {param(along.require("param")), along.constant(along.require("from"), 0),
                   along.constant(along.require("to"), 1)};
    if (!along.failed() && isZero(spec_.along->to - spec_.along->from))
      error(along["to"], "`to` must differ from `from`.");
  }

  void readResponse() {
    checkKeys({"type", "input", "output", "omega"});
    spec_.input = param(require("input"));
    spec_.output = reading(require("output"));
    const Json* omega = require("omega");
    spec_.omegasAreRange = omega != nullptr && omega->is(Json::Kind::Object);
    if (!spec_.omegasAreRange) {
      for (const Json* item : itemsOf(omega)) spec_.omegas.push_back(constant(item, 0, Bound::NotNegative));
      return;
    }
    ObjectReader range(context, *omega);
    range.checkKeys({"from", "to", "count"});
    for (const char* end : {"from", "to"})
      spec_.omegas.push_back(range.constant(range.require(end), 1, Bound::Positive));
    spec_.count = whole(range, range.require("count"), 1);
  }

  void readOrbit() {
    checkKeys({"type", "period", "section", "settle", "free", "along"});
    readAlong();
    const Json* section = json.find("section");
    if ((section == nullptr) == (json.find("period") == nullptr) && !failed()) {
      throw InputError(
          "An orbit needs one of `period`, for a driven system, and `section`, the event or contact that marks each "
          "turn of a system that keeps its own time.");
    }
    spec_.period = constant(json.find("period"), 0, Bound::Positive);
    if (section != nullptr) {
      const Selection chosen = scope.select(*section);
      const Entry& entry = *chosen.entry;
      if (entry.section != Section::Events && entry.section != Section::Contacts)
        throw PlacedError(*section, ticked(entry.name) + " is neither an event nor a contact.");
      spec_.section = {section->text, entry.section == Section::Contacts, entry.first + chosen.first, chosen.count};
    }
    for (const Json* name : itemsOf(json.find("free"))) readFree(*name);
  }

  void readFree(const Json& name) {
    const std::string rule = "`free` lists coordinates, variables, and a body's x, y or angle, such as `wheel.angle`.";
    if (!name.is(Json::Kind::String) || syntaxOf(name).kind != Syntax::Kind::Reference) throw PlacedError(name, rule);
    const std::string& field = syntaxOf(name).field;
    const Selection chosen = scope.selectIn(name, syntaxOf(name));
    const Entry& entry = *chosen.entry;
    if (entry.failed) throw KnownError();
    for (int item = entry.first + chosen.first; item < entry.first + chosen.first + chosen.count; ++item) {
      if (field.empty() && (entry.section == Section::Coordinates || entry.section == Section::Variables)) {
        spec_.free.push_back(entry.section == Section::Variables ? model.variableIndex(item) : item);
        continue;
      }
      constexpr std::array<std::string_view, 3> kParts{"x", "y", "angle"};
      const int part = static_cast<int>(std::find(kParts.begin(), kParts.end(), field) - kParts.begin());
      if (entry.section != Section::Bodies || part == count(kParts)) throw PlacedError(name, rule);
      const Body& body = model.bodies[item];
      if (body.mobility == Mobility::Rigid || (body.isFree() && part < 2)) {
        spec_.free.push_back(body.first + part);
      } else if (!chosen.whole) {
        throw PlacedError(name, ticked(name.text) + " cannot change: the body is fixed, or a particle.");
      }
    }
  }

  void readVary() {
    for (const Json* name : itemsOf(require("vary"))) {
      if (std::find(spec_.vary.begin(), spec_.vary.end(), name->text) != spec_.vary.end())
        error(name, ticked(name->text) + " is listed twice.");
      spec_.vary.push_back(param(name));
    }
  }

  void readSolve() {
    checkKeys({"type", "vary", "zero", "minimize", "maximize"});
    readVary();
    const auto isAim = [](const Json& item) { return isAmong(" zero minimize maximize ", item.key); };
    if (std::count_if(json.items.begin(), json.items.end(), isAim) != 1 && !failed())
      throw InputError("`solve` needs exactly one of `zero`, `minimize` and `maximize`.");
    for (const Json* item : itemsOf(json.find("zero"))) spec_.zero.push_back(reading(item));
    spec_.maximizes = json.find("maximize") != nullptr;
    spec_.objective = reading(json.find(spec_.maximizes ? "maximize" : "minimize"));
    if (!spec_.zero.empty() && spec_.zero.size() != spec_.vary.size() && !failed()) {
      error(json.find("zero"),
            "`zero` needs as many formulas as `vary` has params: " + std::to_string(spec_.vary.size()) + ", not " +
                std::to_string(spec_.zero.size()) + ".");
    }
  }

  void readFit() {
    checkKeys({"type", "vary", "match"});
    readVary();
    const Json* match = require("match");
    if (match == nullptr) return;
    if (!match->is(Json::Kind::Object) || match->items.empty())
      throw PlacedError(*match, R"(`match` pairs formulas with tables, as in {"bob.x": "lab"}.)");
    int values = 0;
    for (const Json& item : match->items) {
      try {
        scope.lowerForHost({item.key}, "");
      } catch (const KnownError&) {
        throw;
      } catch (const InputError& problem) {
        context.diagnostics.errorAtKey(item, problem.what());
      }
      spec_.matches.push_back(dataOf(item));
      values += count(spec_.matches.back().times);
    }
    if (values <= count(spec_.vary) && !failed())
      error(match, "A fit needs more measured values than params, and this has " + std::to_string(values) + ".");
  }

  StudySpec::Match dataOf(const Json& item) {
    if (!item.is(Json::Kind::String))
      throw PlacedError(item, "This must be a table's name, not " + item.kindName() + ".");
    const std::shared_ptr<const Table> table = scope.tableNamed(item.text);
    if (!table) {
      std::vector<std::string> names;
      for (const auto& known : model.tables) names.push_back(known->name());
      throw PlacedError(item,
                        "There is no table " + ticked(item.text) + " in `tables`." + didYouMean(item.text, names));
    }
    StudySpec::Match match{item.key, table->knots()};
    if (match.times[0] < 0) {
      throw PlacedError(item, "The table " + ticked(item.text) + " starts at t = " + shortNumber(match.times[0]) +
                                  ", and a run starts at 0. Leave out the earlier rows, or shift the times.");
    }
    for (int row = 0; row < count(match.times); ++row) match.values.push_back(table->valueAtKnot(row));
    return match;
  }

  StudySpec spec_;
};

}  // namespace

void readStudies(ReadContext& context) {
  const Json* section = context.scenario.root->find("studies");
  if (section == nullptr || !section->is(Json::Kind::Object)) return;
  for (const Json& entry : section->items) {
    StudyReader reader(context, entry);
    reader.attempt(entry, [&] { context.scenario.studies.push_back(reader.read()); });
  }
}

}  // namespace pendula
