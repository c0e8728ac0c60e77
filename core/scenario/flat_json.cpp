#include "scenario/flat_json.hpp"

#include <utility>

#include "base/json_text.hpp"
#include "base/numbers.hpp"
#include "scenario/json.hpp"

namespace pendula {
namespace {

class JsonFlattener {
 public:
  explicit JsonFlattener(std::string_view text) : utf16Offsets_(text.size() + 1) {
    for (int at = 0; at < count(text); ++at) {
      const auto byte = static_cast<unsigned char>(text[at]);
      const bool continuesCharacter = (byte & 0xC0U) == 0x80U;
      const int units = byte >= 0xF0U ? 2 : static_cast<int>(!continuesCharacter);
      utf16Offsets_[at + 1] = utf16Offsets_[at] + units;
    }
  }

  void add(const Json& value) {
    addRange(value.offset, value.length);
    const bool isContainer = value.is(Json::Kind::Array) || value.is(Json::Kind::Object);
    numbers_.push_back(isContainer ? count(value.items) : value.number);
    if (value.is(Json::Kind::String)) strings_.text("", value.text);
    for (const Json& item : value.items) {
      if (value.is(Json::Kind::Object)) {
        addRange(item.keyOffset, item.keyLength);
        strings_.text("", item.key);
      }
      add(item);
    }
  }

  FlatJson take() { return {std::move(numbers_), strings_.finished()}; }

 private:
  void addRange(int offset, int length) {
    numbers_.push_back(utf16Offsets_[offset]);
    numbers_.push_back(utf16Offsets_[offset + length] - utf16Offsets_[offset]);
  }

  std::vector<int> utf16Offsets_;  ///< by byte offset
  std::vector<double> numbers_;
  JsonText strings_ = JsonText::list();
};

}  // namespace

FlatJson parseFlatJson(std::string_view text) {
  const auto root = parseJson(text);
  JsonFlattener flattener(text);
  flattener.add(*root);
  return flattener.take();
}

}  // namespace pendula
