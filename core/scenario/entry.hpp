#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "formula/expr.hpp"
#include "model/members.hpp"
#include "scenario/json.hpp"

namespace pendula {

enum class Section {
  Params,
  Let,
  Points,
  Coordinates,
  Variables,
  Bodies,
  Beams,
  Joints,
  Forces,
  Constraints,
  Contacts,
  Events,
  Measures
};

inline constexpr std::array<std::string_view, 13> kSectionNames{
    "params", "let",    "points",      "coordinates", "variables", "bodies",  "beams",
    "joints", "forces", "constraints", "contacts",    "events",    "measures"};

/// A point in the frame of a body, or of the world if that is -1; or a point of a beam.
struct Point {
  int body = -1;
  Expr x;
  Expr y;
  int beam = -1;
  double along = 0;  ///< the share of that beam's length
};

/// A named entry of the scenario: a lone one or a group.
struct Entry {
  /// Definitions are worked out on first use, so one that is needed while in progress is circular.
  enum class Status : char { Unknown, InProgress, Known };

  std::string name;
  Section section = Section::Params;
  const Json* json = nullptr;
  const Json* value = nullptr;  ///< the formula of an entry that is, or has, a `value`
  std::string type;

  Status membersStatus = Status::Unknown;
  std::vector<std::string> indexNames;
  Members members;

  int first = 0;      ///< of its members in the model's list for the section
  int readCount = 0;  ///< members that are in the model so far
  bool failed = false;
  int tensionCount = 0;  ///< of a cable: its stretches
  int firstParam = 0;    ///< of a param: where its members are in Model::params

  std::vector<Status> statuses;  ///< by member, for the three lists below
  std::vector<Expr> values;      ///< of a param or a let; the rate of a variable
  std::vector<Point> points;

  [[nodiscard]] std::string memberName(int member) const { return name + members.suffix(member); }
};

}  // namespace pendula
