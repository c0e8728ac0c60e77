#include <gtest/gtest.h>

#include <random>

#include "invariants.hpp"
#include "support/loading.hpp"

namespace pendula::testing {
namespace {

const std::vector<std::string> kPieces{"0",  "1", "-1",    "1e308", "1e-320", "x",    "t",        "i",      "(", ")",
                                       "[",  "]", ",",     ".",     "..",     "'",    "²",        "^",      "*", "/",
                                       "-",  "<", " and ", " in ",  "sum(",   "if(",  "sqrt(",    "\\frac", "{", "}",
                                       "\"", ":", " ",     "°",     "np.",    "\xFF", "\xE2\x88", "null"};

TEST(AnyText, AFormulaIsParsedOrRefused) {
  std::mt19937 random(1);
  for (int round = 0; round < 5000; ++round) {
    std::string text;
    for (auto length = random() % 12; length > 0; --length) text += kPieces[random() % kPieces.size()];
    EXPECT_EQ(invariants::faultOfFormula(text), "") << text;
  }
}

TEST(AnyText, ALibrarysWordsAreAFaultUnlessTheyWereTyped) {
  EXPECT_NE(invariants::faultOfMessage("std::bad_alloc", "x"), "");
  EXPECT_EQ(invariants::faultOfFormula("$bad_allo$$c$\b"), "");
}

TEST(AnyText, ADamagedScenarioRunsOrIsRefused) {
  std::mt19937 random(2);
  for (const char* name :
       {"motion-four-bar", "lagrange-n-links", "impact-billiard-event", "impact-die-in-cup", "soft-hertz"}) {
    const std::string original = caseText(name);
    for (int round = 0; round < 200; ++round) {
      std::string text = original;
      // Every other time a digit is replaced, which most often leaves a scenario that loads.
      const bool atDigit = round % 2 == 0;
      std::size_t at = random() % text.size();
      if (atDigit) at = std::min(text.find_first_of("0123456789", at), text.size());
      const std::size_t length = atDigit ? 1 : random() % 4;
      text.replace(at, length, kPieces[random() % (atDigit ? 5 : kPieces.size())]);
      EXPECT_EQ(invariants::faultOfScenario(text), "") << text;
    }
  }
}

}  // namespace
}  // namespace pendula::testing
