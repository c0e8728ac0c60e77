#include <gtest/gtest.h>

#include "loading.hpp"

namespace pendula {
namespace {

const std::string kNames = R"({"params": {"m": 2, "v": 3, "v_0": 4, "theta": 0.5, "e": 7},
                               "coordinates": {"x": {"value": 5, "rate": 6, "acceleration": -1}}})";

std::string complaintAbout(Simulation& simulation, const std::string& formula) {
  try {
    return "read as " + std::to_string(simulation.read(formula));
  } catch (const InputError& error) {
    return error.what();
  }
}

TEST(Formulas, MeanWhatTheFormatSays) {
  const auto simulation = loading::loaded(kNames);
  const std::vector<std::pair<const char*, double>> cases{{"-3^2", -9},
                                                          {"2^3^2", 512},
                                                          {"2**-2", 0.25},
                                                          {"1 - 2 - 3", -4},
                                                          {"8/4/2", 1},
                                                          {"1 + 2 < 4", 1},
                                                          {"not 1 < 2", 0},
                                                          {"not 0 and 0", 0},
                                                          {"1 or 0 and 0", 1},
                                                          {"-2 and 3", 1},
                                                          {"mod(-1, 3)", 2},
                                                          {"mod(1, -3)", -2},
                                                          {"if(x > 0, 1, log(-x))", 1},
                                                          {"if(0, 1/0, 2)", 2},
                                                          {"sum(j, 1, 4, j^2)", 30},
                                                          {"sum(j, 1, 0, j)", 0},
                                                          {"sum(m, 1, 2, m) + m", 5},
                                                          {"diff(x^2*x', x)", 60},
                                                          {"diff(x*x'^2, x')", 60},
                                                          {"diff(t*x, t)", 5},
                                                          {"180deg", kPi},
                                                          {"sin(30°)", 0.5},
                                                          {"x''", -1},
                                                          {"e", 7},
                                                          {"hypot(2, 3, 6)", 7},
                                                          {"atan2(1, -1)", 0.75 * kPi},
                                                          {"max(1, x, 2)", 5},
                                                          {"floor(-0.5)", -1},
                                                          {"sign(0)", 0},
                                                          {".5e1 + 1.", 6}};
  for (const auto& [formula, value] : cases) EXPECT_NEAR(simulation->read(formula), value, 1e-14) << formula;
}

TEST(Formulas, TypographicSignsWork) {
  const auto simulation = loading::loaded(kNames);
  const std::vector<std::pair<const char*, double>> cases{
      {"−3 × 2", -6}, {"m·v", 6}, {"2*π", 2 * kPi},       {"−v²", -9},    {"m⁻¹", 0.5}, {"x′²", 36},
      {"x’", 6},      {"x″", -1}, {"1\u00A0+\u202F2", 3}, {"1e−2", 0.01}, {"6÷4", 1.5}, {"m ≤ v", 1},
      {"1 +\r\n2", 3}};
  for (const auto& [formula, value] : cases) EXPECT_DOUBLE_EQ(simulation->read(formula), value) << formula;
}

TEST(Formulas, WhatIsPastedGetsACorrectedTextThatWorks) {
  const auto simulation = loading::loaded(kNames);
  const std::vector<std::pair<const char*, double>> cases{{"np.sin(x)*Math.PI", std::sin(5) * kPi},
                                                          {"Math.PI", kPi},
                                                          {"ln(x)", std::log(5)},
                                                          {"2x + 3 m v", 28},
                                                          {"2π", 2 * kPi},
                                                          {"(m)(v)", 6},
                                                          {"m(v + 1)", 8},
                                                          {"sin x", std::sin(5)},
                                                          {"9,81*m", 19.62},
                                                          {"ẋ", 6},
                                                          {"\\frac{1}{2} m v^2", 9},
                                                          {"\frac{m}{v_{0}}", 0.5},
                                                          {"m\\,v\\cos\\theta", 6 * std::cos(0.5)},
                                                          {"\\frac{m}{2}\\dot{x}^{2}", 36},
                                                          {"m > 1 && v > 1", 1},
                                                          {"1 < m < 3", 1}};
  for (const auto& [formula, value] : cases) {
    const std::string text = complaintAbout(*simulation, formula);
    const std::size_t start = text.find("Write `");
    ASSERT_NE(start, std::string::npos) << formula << ": " << text;
    const std::string corrected = text.substr(start + 7, text.find('`', start + 7) - start - 7);
    EXPECT_EQ(complaintAbout(*simulation, corrected), "read as " + std::to_string(value))
        << formula << " to " << corrected;
  }
}

TEST(Formulas, NothingDoubtfulIsReadInSilence) {
  const auto simulation = loading::loaded(kNames);
  const std::vector<std::pair<const char*, const char*>> cases{
      {"x^2'", "no rate"},        {"x²′", "no rate"},
      {"x²^3", "brackets"},       {"sin²(x)", "`sin(x)^2`"},
      {"1,000", "thousands"},     {"1 000", "side by side"},
      {"1_000", "side by side"},  {"9.81 m/s^2", "unit"},
      {"sin(0,5)", "`sin(0.5)`"}, {"1 if x else 2", "if(condition"},
      {"x = 1", "`==`"},          {"1e999", "finite"},
      {"thta", "`theta`"},        {"", "empty"}};
  for (const auto& [formula, words] : cases)
    EXPECT_NE(complaintAbout(*simulation, formula).find(words), std::string::npos)
        << complaintAbout(*simulation, formula);
}

}  // namespace
}  // namespace pendula
