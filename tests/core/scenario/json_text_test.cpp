#include "base/json_text.hpp"

#include <gtest/gtest.h>

#include "base/numbers.hpp"
#include "scenario/json.hpp"

namespace pendula {
namespace {

TEST(JsonText, WritesEachKindOfValue) {
  EXPECT_EQ(
      JsonText::object().flag("a", true).part("b", JsonText::listOf({1, kNaN})).part("c", JsonText::list()).finished(),
      R"({"a":true,"b":[1,null],"c":[]})");
}

TEST(JsonText, GivesBackTheSameTextAndBits) {
  const std::string text = "\"θ\\\n\t\x01";
  for (const double value : {0.1, -1.0 / 3, 5e-324, 1.7976931348623157e308}) {
    const auto read = parseJson(JsonText::list().text("", text).number("", value).finished());
    EXPECT_EQ(read->items[0].text, text);
    EXPECT_EQ(read->items[1].number, value);
  }
}

}  // namespace
}  // namespace pendula
