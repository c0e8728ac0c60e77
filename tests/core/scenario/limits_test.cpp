#include <gtest/gtest.h>

#include <string>

#include "base/failure.hpp"
#include "base/watchdog.hpp"
#include "dynamics/fill_estimate.hpp"
#include "dynamics/sparse_ldl.hpp"
#include "support/loading.hpp"

namespace pendula::testing {
namespace {

/// The errors, if loading ends within so much counted work.
std::string refusalWithin(std::int64_t work, const std::string& text) {
  Loader loader(text);
  return loader.resume(work) ? errorsOf(loader) : "still loading";
}

std::string paramsOf(int number, const std::string& value, const std::string& more = "") {
  std::string text = R"({"params": {"n": "10^3*1000")" + more;
  for (int i = 0; i < number; ++i) text += ", \"p" + std::to_string(i) + "\": " + value;
  return text + "}}";
}

TEST(WorkEstimate, RefusesBeforeTheWorkIsDone) {
  const std::string inAll = "limit of 200,000,000";
  const std::vector<std::pair<std::string, std::string>> texts{
      {paramsOf(70, R"j("sum(j, 1, n, j + 1)")j"), inAll},
      {paramsOf(1, R"j({"for": "i in 1..21000", "value": "sum(j, 1, i, j)"})j"), inAll},
      {paramsOf(1, R"j({"for": "i in 1..1000", "value": "if(i > 900, sum(j, 1, n, j + i), 0)"})j"), inAll},
      {paramsOf(1, R"j("sum(k, 1, 1500, sum(j, 1, k, j))")j"), "params.p0: This `sum` has more terms"},
      {paramsOf(1, R"j("sum(j, 1, 6e5, j) + sum(j, 1, 6e5, j)")j"), "limit of 1,000,000"},
      {paramsOf(1, R"j("sum(j, 1, n, j+j+j+j+j+j+j+j+j+j+j+j+j+j+j+j)")j"), "limit of 15,000,000"},
      {R"({"bodies": {"b": {"for": "i in 1..2e6"}}, "forces": {"g": {"type": "pair", "on": ["b"], "energy": "r"}}})",
       "forces.g: Every pair of 2,000,000 bodies"}};
  for (const auto& [text, limit] : texts) {
    const std::string errors = refusalWithin(10'000'000, text);
    EXPECT_NE(errors.find(limit), std::string::npos) << text.substr(0, 200) << "\n" << errors;
  }
}

TEST(WorkEstimate, CountsNothingThatIsNotRead) {
  const std::string huge = "sum(j, 1, 1e9, j)";
  for (const std::string& value : {
           "\"if(n < 5, " + huge + ", 1)\"",
           "\"n > 5 or " + huge + "\"",
           "\"n < 5 and " + huge + "\"",
           "\"if(sum(k, 1, 2, k) < 0, " + huge + ", 1)\"",
           R"({"for": "i in 1..0", "value": ")" + huge + "\"}",
           R"({"value": 1, "label": ")" + huge + "\"}",
           std::string(R"j({"for": "n in 1..300", "value": "sum(j, 1, n, j)"})j"),
           std::string(R"j({"for": "i in 1..1000", "value": "sum(j, 1, if(i == 1, 5e5, 1), j)"})j"),
       }) {
    EXPECT_EQ(refusalOf(paramsOf(1, value)), "") << value;
  }
  const auto overridden = loaded(paramsOf(1, "\"" + huge + "\""), {.set = {{"p0", "3"}}});
  EXPECT_EQ(overridden->read("p0"), 3);
  const auto shortened = loaded(paramsOf(1, R"j("sum(j, 1, 9*n, j)")j"), {.set = {{"n", "1"}}});
  EXPECT_EQ(shortened->read("p0"), 45);
}

TEST(WorkEstimate, LeavesTheOtherMistakesToBeFound) {
  const std::string errors = refusalOf(paramsOf(1, R"j("sum(j, 1, 2*n, j)")j", R"(, "z": "nothing")"));
  EXPECT_NE(errors.find("params.p0"), std::string::npos) << errors;
  EXPECT_NE(errors.find("params.z"), std::string::npos) << errors;
}

TEST(Limits, AfterAnErrorLargeGroupsAreOnlySampled) {
  const std::string errors = refusalWithin(20'000'000, R"({"params": {"a": "nothing"},
      "bodies": {"b": {"for": "i in 1..2e6", "position": ["i", 0]}, "c": {"mass": -1}}})");
  EXPECT_NE(errors.find("params.a"), std::string::npos) << errors;
  EXPECT_NE(errors.find("bodies.c.mass"), std::string::npos) << errors;
}

TEST(Limits, DistinctShapesAreCountedBeforeTheyAreMade) {
  const auto ellipses = [](const std::string& a) {
    return R"({"bodies": {"b": {"for": "i in 1..11000", "shape": {"type": "ellipse", "b": 1, "a": ")" + a + "\"}}}}";
  };
  EXPECT_NE(refusalWithin(5'000'000, ellipses("1 + random()")).find("bodies.b.shape"), std::string::npos);
  EXPECT_EQ(refusalOf(ellipses("2 + floor(i/4000)")), "");
}

TEST(Limits, ADenseMassMatrixIsRefusedWhileItIsDerived) {
  const std::string errors = refusalWithin(40'000'000, R"j({"coordinates": {"q": {"for": "i in 1..3000"}},
      "lagrangian": "sum(j, 1, 3000, q[j]'^2) + sum(j, 1, 3000, q[j]')^2"})j");
  EXPECT_NE(errors.find("lagrangian: The kinetic energy couples"), std::string::npos) << errors;
}

TEST(Limits, TooManyJointsOnOneBodyNameIt) {
  const std::string errors = refusalOf(R"j({
      "bodies": {"hub": {}, "rim": {"for": "i in 1..1200", "position": ["cos(i)", "sin(i)"]}},
      "joints": {"spoke": {"for": "i in 1..1200", "type": "link", "between": ["hub", "rim[i]"]}}})j");
  EXPECT_NE(errors.find("joints.spoke: The joints and constraints on `hub."), std::string::npos) << errors;
}

IndexPairs bandOf(int size, int width) {
  IndexPairs pattern;
  for (int row = 0; row < size; ++row) {
    for (int column = std::max(0, row - width); column < row; ++column) pattern.emplace_back(row, column);
  }
  return pattern;
}

// A dense matrix of n rows takes n³/6 operations, which is 200,000,000 at n = 1,063.
TEST(Limits, FactoringStopsAtItsLimitOfOperations) {
  EXPECT_NEAR(static_cast<double>(SparseLdl(1050, 1050, bandOf(1050, 1050)).factorWork()), 1050 * 1050 * 175.0, 2e6);
  EXPECT_THROW(SparseLdl(1070, 1070, bandOf(1070, 1070)), InputError);
}

// A band has no fill, so it is the best case for the bound.
TEST(Limits, TheBoundOnCouplingNeverPassesTheTrueWork) {
  const auto isRefused = [](int size, int width) {
    return !FillEstimate(size).addMassEntries(width * size - width * (width + 1) / 2, size).empty();
  };
  EXPECT_NO_THROW(SparseLdl(1500, 1500, bandOf(1500, 595)));
  EXPECT_FALSE(isRefused(1500, 595));
  EXPECT_TRUE(isRefused(1500, 610));
}

double ticks() {
  static double now = 0;
  return now += 0.01;
}

TEST(Watchdog, CutsOffOneLongStep) {
  const auto run = loaded(R"({"bodies": {"b": {"for": "i in 1..1000", "position": ["i", 0]}},
      "forces": {"g": {"type": "gravitation", "G": 1}}})");
  const Watchdog watchdog(ticks, 0.05);
  EXPECT_THROW(run->advance(1, 1), Overrun);
}

TEST(Watchdog, CutsOffOneLongFormula) {
  Loader loader(paramsOf(1, R"j("sum(j, 1, n, j)")j"));
  const Watchdog watchdog(ticks, 0.05);
  EXPECT_THROW(loader.resume(), Overrun);
}

TEST(Watchdog, ForgivesASleep) {
  static double now = 0;
  const Watchdog watchdog([] { return now; }, 2);
  const auto workAfter = [](double seconds) {
    now += seconds;
    Watchdog::count(1'000'000);
  };
  EXPECT_NO_THROW(for (const double gap : {0.0, 0.1, 3600.0, 0.1}) workAfter(gap));
  EXPECT_THROW(workAfter(0.9), Overrun);
}

}  // namespace
}  // namespace pendula::testing
