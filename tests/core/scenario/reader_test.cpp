#include <gtest/gtest.h>

#include "support/loading.hpp"

namespace pendula::testing {
namespace {

using Refusals = std::vector<std::pair<std::string, const char*>>;

void expectRefused(const Refusals& cases) {
  for (const auto& [text, words] : cases) {
    const std::string errors = refusalOf(text);
    EXPECT_NE(errors.find(words), std::string::npos) << text.substr(0, 200) << "\ngave: " << errors;
  }
}

TEST(Reader, TakesCommentsTrailingCommasAMarkAndQuotedNumbers) {
  const auto simulation = loaded("\uFEFF// a\r\n{\"params\":\u00A0{\"a\": \"1.5\", /* b */ \"b\": −2,},\r\n}");
  EXPECT_EQ(simulation->read("a*b"), -3);
}

TEST(Reader, ReportsSeveralMistakesTogetherEachAtItsPlace) {
  Loader loader(R"({"events": [],
"bodies": {"θ": {"mass": -1, "Position": [0, 0]}, "b": {}},
"forces": {"s": {"type": "spring", "between": ["b", "c"], "stiffness": "2 + k", "length": 1}},
"run": {"method": "rk5"}})");
  loader.resume();
  std::vector<std::string> places;
  for (const Message& message : loader.messages())
    places.push_back(message.place.path + " " + std::to_string(message.place.line) + ":" +
                     std::to_string(message.place.column));
  EXPECT_EQ(places,
            (std::vector<std::string>{"events 1:12", "bodies.θ.mass 2:26", "bodies.θ.Position 2:30",
                                      "forces.s.between[1] 3:54", "forces.s.stiffness 3:77", "run.method 4:19"}));
}

TEST(Reader, SaysHowToMendAPastedText) {
  expectRefused({{"{“params”: {}}", "Write `\"params\"`"},
                 {"{'params': {}}", "Write `\"params\"`"},
                 {"```json\n{}\n```", "backticks"},
                 {R"("params": {})", "starts with `{`"},
                 {R"({"params": {"g": 9,81}})", "`9.81`"},
                 {R"({"gravity": [0, -9,81]})", "`[0, -9.81]`"},
                 {R"({"gravity": [0; -9.81]})", "semicolon"},
                 {R"({"params": {"a": 2×3}})", "`\"2×3\"`"},
                 {R"({"params": {"a": 1, "a": 2}})", "twice"},
                 {R"({"Gravity": [0, -1]})", "`gravity`"},
                 {R"({"forces": {"f": {"Type": "drag"}}})", "Did you mean `type`"},
                 {R"({"params": {"a": "\frac{1}{2}"}})", "`(1/2)`"},
                 {R"({"params": {"t": 1}})", "reserved"},
                 {R"({"params": {"a": "1/0"}})", "finite"},
                 {R"({"format": 2, "new": 1})", "newer"}});
}

TEST(Reader, FollowsLongChainsOfMembersInEitherDirection) {
  const auto simulation = loaded(R"j({"params": {"first": "up[999] + down[0]",
    "up": {"for": "i in 0..999", "value": "if(i == 0, 0, up[i-1] + 1)"},
    "down": {"for": "i in 0..999", "value": "if(i == 999, 0, down[i+1] + 2)"}}})j");
  EXPECT_EQ(simulation->read("first"), 3 * 999);
}

std::string paramOf(const std::string& formula) { return R"({"params": {"a": ")" + formula + "\"}}"; }

TEST(Limits, AreNamedWithTheEntry) {
  std::string chain = R"({"params": {"p300": 1)";
  for (int i = 0; i < 300; ++i) chain += ", \"p" + std::to_string(i) + "\": \"p" + std::to_string(i + 1) + "\"";
  expectRefused({{std::string(9 << 20, ' '), "limit of 8,388,608 bytes"},
                 {std::string(100, '['), "limit of 64"},
                 {paramOf(std::string(200'001, '1')), "params.a: This formula is longer than the limit"},
                 {paramOf(std::string(300, '(')), "limit of 200"},
                 {paramOf(std::string(300, '-')), "limit of 200"},
                 {chain + "}}", "limit of 200"},
                 {paramOf("sum(i, 1, 2000, sum(j, 1, 1e6, 1))"), "limit of 1,000,000"},
                 {R"({"bodies": {"b": {"for": "i in 0..1e4, j in 0..1e4"}}})", "`b` than the limit of 2,000,000"},
                 {R"({"bodies": {"b": {"for": "i in 0..9999"}}, "forces": {"g": {"type": "gravitation", "G": 1}}})",
                  "limit of 5,000"},
                 {R"({"params": {"a": 1}, "sweep": {"a": {"from": 0, "to": 1, "count": 1e6}}})", "limit of 100,000"}});
}

TEST(Limits, AHopelessGroupIsRefusedLongBeforeItsEnd) {
  for (const char* text :
       {R"({"bodies": {"a": {"for": "i in 1..2e6"}, "b": {"for": "i in 1..2e6"}, "c": {"for": "i in 1..2e6"}}})",
        R"j({"params": {"a": {"for": "i in 1..1e6", "value": "sum(j, 1, 1000, j)"}}})j",
        R"j({"let": {"a": {"for": "i in 1..1e6", "value": "sin(i*t)*cos(t + i)"}}})j"}) {
    Loader loader(text);
    EXPECT_TRUE(loader.resume(20'000'000)) << text;
    EXPECT_NE(errorsOf(loader).find("limit"), std::string::npos) << text;
  }
}

TEST(Limits, ALargeSumIsReadInSlices) {
  Loader loader(R"j({"let": {"a": "sum(j, 1, 100000, j*j) + sum(j, 1, 3, j)"}})j");
  int slices = 0;
  while (!loader.resume(100'000)) ++slices;
  EXPECT_GT(slices, 10);
  EXPECT_EQ(loader.take()->read("a"), 100000.0 * 100001 * 200001 / 6 + 6);
}

}  // namespace
}  // namespace pendula::testing
