#include <gtest/gtest.h>

#include "base/failure.hpp"
#include "support/loading.hpp"

namespace pendula::testing {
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
  const auto simulation = loaded(kNames);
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
  const auto simulation = loaded(kNames);
  const std::vector<std::pair<const char*, double>> cases{{"−3 × 2", -6},
                                                          {"m·v", 6},
                                                          {"2*π", 2 * kPi},
                                                          {"−v²", -9},
                                                          {"m⁻¹", 0.5},
                                                          {"x′²", 36},
                                                          {"x’", 6},
                                                          {"x″", -1},
                                                          {"1\u00A0+\u202F2", 3},
                                                          {"1e−2", 0.01},
                                                          {"6÷4", 1.5},
                                                          {"m ≤ v", 1},
                                                          {"1 +\r\n2", 3},
                                                          {"1e–2", 0.01},
                                                          {"10⁺³", 1000},
                                                          {"6.5×10⁻³", 6.5e-3},
                                                          {"\u202Am\u00AD*v\u202C", 6},
                                                          {"abs\u2061(m)", 2}};
  for (const auto& [formula, value] : cases) EXPECT_DOUBLE_EQ(simulation->read(formula), value) << formula;
}

TEST(Formulas, WhatIsPastedGetsACorrectedTextThatWorks) {
  const auto simulation = loaded(kNames);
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
                                                          {"1 < m < 3", 1},
                                                          {"½*m", 1},
                                                          {"¾m", 1.5},
                                                          {"sin 2x", std::sin(10)},
                                                          {"sin x^2", std::sin(25)},
                                                          {"cos x'", std::cos(6)},
                                                          {"sin 30°", 0.5},
                                                          {"sin x cos x", std::sin(10) / 2},
                                                          {"sin²x v", 3 * std::sin(5) * std::sin(5)},
                                                          {"cos^2(x) + 1", 1.5 + std::cos(10) / 2},
                                                          {"ln x", std::log(5)},
                                                          {"LN(x)", std::log(5)},
                                                          {"2 x 10^3", 2000},
                                                          {"2x10^3", 2000},
                                                          {"m.*v", 6},
                                                          {"=m*2", 4},
                                                          {"m;", 2},
                                                          {"True", 1},
                                                          {"ẍ", -1},
                                                          {"xʹ", 6},
                                                          {"𝑚", 2},
                                                          {"2*𝜋", 2 * kPi},
                                                          {"２＊（ｍ－１）", 2},
                                                          {"m•v", 6},
                                                          {"m\u2062v", 6},
                                                          {"180˚", kPi},
                                                          {"“m + 1”", 3},
                                                          {"\\frac12", 0.5},
                                                          {"\\frac{m}{v}^2", 4.0 / 9},
                                                          {"1/\\frac{m}{v}", 1.5},
                                                          {"\\frac{m+1}{2v}", 0.5},
                                                          {"\\frac\\pi2", kPi / 2},
                                                          {"\\dot x", 6},
                                                          {"\\ddot{x}", -1},
                                                          {"\\sqrt{m}v", 3 * std::sqrt(2)},
                                                          {"m\times v", 6},
                                                          {"2*\theta", 1},
                                                          {"\\cos^2\\theta", (1 + std::cos(1)) / 2},
                                                          {"\\cos\\theta\\,\\dot x", 6 * std::cos(0.5)},
                                                          {"\\sin\\left(x\\right)m", 2 * std::sin(5)},
                                                          {"\\sin 30^\\circ", 0.5},
                                                          {"$m \\le v$", 1},
                                                          {"\\arctan(1)", kPi / 4},
                                                          {"1{,}5", 1.5}};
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
  const auto simulation = loaded(kNames);
  const std::vector<std::pair<const char*, const char*>> cases{{"x^2'", "no rate"},
                                                               {"x²′", "no rate"},
                                                               {"x²^3", "brackets"},
                                                               {"sin²(x)", "`sin(x)^2`"},
                                                               {"1,000", "thousands"},
                                                               {"1 000", "side by side"},
                                                               {"1_000", "side by side"},
                                                               {"9.81 m/s^2", "unit"},
                                                               {"sin(0,5)", "`sin(0.5)`"},
                                                               {"1 if x else 2", "if(condition"},
                                                               {"x = 1", "`==`"},
                                                               {"1e999", "finite"},
                                                               {"thta", "`theta`"},
                                                               {"", "empty"},
                                                               {"1½", "mixed number"},
                                                               {"sin⁻¹(x)", "`asin(x)`"},
                                                               {"sin^-1(x)", "`asin(x)`"},
                                                               {"m/2v", "whole product divides"},
                                                               {"v⁰·⁵", "`x^(3/2)`"},
                                                               {"1,000.5", "no separator"},
                                                               {"m &lt; v", "HTML"},
                                                               {"[m + 1]*2", "Round"},
                                                               {"v₀", "`v_0`"},
                                                               {"lg(x)", "`log10(x)`"},
                                                               {"cot(x)", "`(1/tan(x))`"},
                                                               {"asinh(x)", "`log(x + hypot(x, 1))`"},
                                                               {"log(8,2)", "`log(x)/log(b)`"},
                                                               {"x(t)", "`x` without `(t)`"},
                                                               {"\\frac{1}{mv}", "`(1/(mv))`"},
                                                               {"\\sqrt[3]{8}", "^(1/3)"},
                                                               {"np.random.rand()", "`random()`"}};
  for (const auto& [formula, words] : cases)
    EXPECT_NE(complaintAbout(*simulation, formula).find(words), std::string::npos)
        << complaintAbout(*simulation, formula);
}

}  // namespace
}  // namespace pendula::testing
