#include "scenario/json.hpp"

#include <array>
#include <cctype>
#include <cstdlib>

#include "base/limits.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "formula/suggestions.hpp"

namespace pendula {
namespace {

class JsonParser {
 public:
  explicit JsonParser(std::string_view text) : text_(text) {}

  Json document() {
    skipBlanks();
    if (atEnd()) fail("The scenario is empty. The smallest one is `{}`.");
    if (startsWith("```")) fail("Remove the lines of backticks around the scenario.", 3);
    if (startsWith("{\\rtf")) fail("This is rich text. Save the file as plain text.");
    if (peek() != '{' && peek() != '[') fail("A scenario is an object in braces, so it starts with `{`.");
    Json root = value(0);
    skipBlanks();
    if (!atEnd()) fail("There is more text after the scenario's last bracket. Is there a `}` too many above?");
    return root;
  }

 private:
  [[nodiscard]] bool atEnd() const { return at_ >= count(text_); }
  [[nodiscard]] char peek(int ahead = 0) const { return at_ + ahead < count(text_) ? text_[at_ + ahead] : '\0'; }
  [[nodiscard]] bool digitAt(int ahead) const { return peek(ahead) >= '0' && peek(ahead) <= '9'; }
  [[nodiscard]] bool startsWith(std::string_view word) const { return text_.substr(at_, word.size()) == word; }
  [[noreturn]] void fail(const std::string& text, int length = 1) const {
    const std::string_view here = text_.substr(at_, 3);
    const bool isWide = !atEnd() && decodeUtf8(text_, at_).value >= U'！' && decodeUtf8(text_, at_).value <= U'～';
    throw InputError(isWide ? "This is a full-width character. Write " + ticked(plainText(here)) + "." : text, at_,
                     length);
  }

  /// A text that was closed by a curly quote has run on to the next straight one.
  [[noreturn]] void failAfter(int start, const std::string& text) const {
    const std::size_t curly = text_[start] == '"' ? text_.substr(0, at_).find("”", start) : std::string_view::npos;
    if (curly == std::string_view::npos || peek() == '"') fail(text);
    throw InputError("A text ends with a straight quote. Write `\"`.", static_cast<int>(curly), 3);
  }

  void skipBlanks() {
    while (!atEnd()) {
      const CodePoint next = decodeUtf8(text_, at_);
      if (isBlank(next.value)) {
        at_ += next.bytes;
      } else if (startsWith("//")) {
        while (!atEnd() && peek() != '\n' && peek() != '\r') ++at_;
      } else if (startsWith("/*")) {
        const std::size_t end = text_.find("*/", at_ + 2);
        if (end == std::string_view::npos) fail("This comment is never closed by `*/`.", 2);
        at_ = static_cast<int>(end) + 2;
      } else {
        return;
      }
    }
  }

  /// The text from here to the next delimiter outside brackets: what the writer most likely meant as one value.
  [[nodiscard]] std::string_view bareText() const {
    constexpr int kLongest = 200;
    int length = 0;
    for (int depth = 0; length < kLongest && peek(length) != '\0'; ++length) {
      const char c = peek(length);
      if (c == '\n' || c == '\r' || c == '}' || c == ':' || (depth <= 0 && (c == ',' || c == ']'))) break;
      depth += (c == '(' || c == '[' ? 1 : 0) - (c == ')' || c == ']' ? 1 : 0);
    }
    while (length > 0 && peek(length - 1) == ' ') --length;
    return text_.substr(at_, length);
  }

  [[noreturn]] void failUnquoted(const std::string& what) const {
    if (atEnd()) fail("The text ends where " + what + " should follow.", 0);
    if (peek() == '#') fail("A comment starts with `//`.");
    std::string_view bare = bareText();
    if (bare.empty()) fail("There must be " + what + " before " + ticked(text_.substr(at_, 1)) + ".");
    const int length = count(bare);
    const std::string_view truth = lookUp("|True=true|TRUE=true|False=false|FALSE=false|", bare, "");
    if (!truth.empty()) fail("Write " + ticked(truth) + ".", length);
    if (bare == "NaN" || bare == "Infinity" || bare == "-Infinity") fail("Numbers must be finite.", length);
    for (const std::string_view quote : {"'", "“", "”", "„", "‘", "’", "«", "»"}) {
      if (bare.substr(0, quote.size()) == quote) bare.remove_prefix(quote.size());
      const bool closes = bare.size() >= quote.size() && bare.substr(bare.size() - quote.size()) == quote;
      if (closes && count(bare) < length) bare.remove_suffix(quote.size());
    }
    fail("Keys, names and formulas go in straight double quotes. Write " + ticked('"' + std::string(bare) + '"') + ".",
         length);
  }

  Json value(int depth) {
    if (depth > limits::kJsonNesting) {
      fail("The text is nested deeper than the limit of " + std::to_string(limits::kJsonNesting) + " levels.");
    }
    if (++values_ > limits::kJsonValues) {
      fail("The text holds more than the limit of " + withCommas(limits::kJsonValues) + " values. Groups need few.");
    }
    Json json;
    json.offset = at_;
    if (peek() == '{' || peek() == '[') {
      container(json, depth);
    } else if (peek() == '"') {
      json.kind = Json::Kind::String;
      json.text = string();
    } else if (startsWith("true") || startsWith("false") || startsWith("null")) {
      json.kind = peek() == 'n' ? Json::Kind::Null : Json::Kind::Boolean;
      json.number = peek() == 't' ? 1 : 0;
      at_ += peek() == 'f' ? 5 : 4;
    } else {
      json.kind = Json::Kind::Number;
      json.number = number();
    }
    json.length = at_ - json.offset;
    return json;
  }

  void container(Json& json, int depth) {
    const bool object = peek() == '{';
    const char closer = object ? '}' : ']';
    json.kind = object ? Json::Kind::Object : Json::Kind::Array;
    ++at_;
    for (skipBlanks(); peek() != closer; skipBlanks()) {
      if (!atEnd()) json.items.push_back(object ? member(depth) : value(depth + 1));
      skipBlanks();
      if (atEnd()) throw InputError("This bracket is never closed by " + ticked({&closer, 1}) + ".", json.offset, 1);
      if (peek() == closer) break;
      if (peek() == '}' || peek() == ']') fail(ticked({&closer, 1}) + " must come before this bracket.");
      if (peek() == ';') fail("Items are parted by a comma, not a semicolon.");
      if (peek() == '#') fail("A comment starts with `//`.");
      const Json& last = json.items.back();
      if (peek() != ',') failAfter(last.offset, "A comma is missing before this.");
      if (object && last.is(Json::Kind::Number) && digitAt(1)) {
        const std::string whole(text_.substr(last.offset, last.length));
        ++at_;
        fail("Decimals take a point, not a comma. Write " + ticked(whole + "." + std::string(bareText())) +
             thousandsAdvice(bareText()) + ".");
      }
      ++at_;
    }
    ++at_;
  }

  Json member(int depth) {
    const int keyOffset = at_;
    if (peek() != '"') failUnquoted("a key");
    std::string key = string();
    const int keyLength = at_ - keyOffset;
    skipBlanks();
    if (peek() != ':') failAfter(keyOffset, "A colon must follow the key " + ticked(key) + ".");
    ++at_;
    skipBlanks();
    inProse_ = holdsProse(key);
    Json json = value(depth + 1);
    json.key = std::move(key);
    json.keyOffset = keyOffset;
    json.keyLength = keyLength;
    return json;
  }

  double number() {
    constexpr std::string_view kMinus = "−";
    const int start = at_;
    const bool negative = peek() == '-' || startsWith(kMinus);
    at_ += startsWith(kMinus) ? count(kMinus) : static_cast<int>(negative || peek() == '+');
    const int first = at_;
    const auto digits = [this] {
      while (digitAt(0)) ++at_;
    };
    const bool begins = digitAt(0) || (peek() == '.' && digitAt(1));
    // In `[1,05]` the zero shows that the comma was meant as a decimal one.
    if (peek() == '0' && digitAt(1)) fail("A number cannot start with a spare 0. Decimals take a point, not a comma.");
    digits();
    if (peek() == '.') ++at_;
    digits();
    if ((peek() == 'e' || peek() == 'E') && (digitAt(1) || ((peek(1) == '-' || peek(1) == '+') && digitAt(2)))) {
      at_ += 2;
      digits();
    }
    const int end = at_;
    while (peek() == ' ') ++at_;
    const bool goesOn =
        std::isalpha(static_cast<unsigned char>(peek())) != 0 ||
        ((peek() & 0x80) != 0 && !isBlank(decodeUtf8(text_, at_).value) && !startsWith("，")) ||
        (std::string_view("+-*/^(._").find(peek()) != std::string_view::npos && !startsWith("//") && !startsWith("/*"));
    at_ = start;
    if (!begins || goesOn) failUnquoted("a value");
    const double size = std::strtod(std::string(text_.substr(first, end - first)).c_str(), nullptr);
    if (!std::isfinite(size)) fail("This number is too large to be finite.", end - start);
    at_ = end;
    return negative ? -size : size;
  }

  char32_t hexDigits() {
    const std::string digits(text_.substr(at_, 4));
    if (digits.size() < 4 || digits.find_first_not_of("0123456789abcdefABCDEF") != std::string::npos) {
      fail("Four hexadecimal digits must follow `\\u`.");
    }
    at_ += 4;
    return static_cast<char32_t>(std::strtol(digits.c_str(), nullptr, 16));
  }

  void escape(std::string& text, int opening) {
    const std::size_t simple = std::string_view("\"\\/bfnrt").find(peek(1));
    if (simple == std::string_view::npos && peek(1) != 'u') {
      const std::string_view raw = text_.substr(opening + 1, text_.find_first_of("\"\n", at_) - opening - 1);
      if (inProse_ || count(raw) > limits::kFormulaBytes) fail("In JSON a backslash is written twice. Write `\\\\`.");
      fail(explainNotation(raw), 2);
    }
    at_ += 2;
    if (simple != std::string_view::npos) {
      text += "\"\\/\b\f\n\r\t"[simple];
      return;
    }
    char32_t code = hexDigits();
    if (code >= 0xD800 && code < 0xDC00 && startsWith("\\u")) {
      at_ += 2;
      code = 0x10000 + ((code - 0xD800) << 10U) + (hexDigits() & 0x3FFU);
    }
    appendUtf8(text, code >= 0xD800 && code < 0xE000 ? 0xFFFD : code);
  }

  std::string string() {
    const int opening = at_++;
    std::string text;
    while (peek() != '"') {
      if (atEnd() || peek() == '\n' || peek() == '\r') {
        throw InputError(
            "This text is not closed by a straight `\"` on its line. A formula stays on one line; to break a long one, "
            "name its parts under `let`.",
            opening, at_ - opening);
      }
      if (peek() == '\\') {
        escape(text, opening);
        continue;
      }
      const CodePoint next = decodeUtf8(text_, at_);
      appendUtf8(text, next.value);
      at_ += next.bytes;
    }
    ++at_;
    return text;
  }

  std::string_view text_;
  int at_ = 0;
  int values_ = 0;
  bool inProse_ = false;
};

void linkParents(Json& json) {
  for (Json& item : json.items) {
    item.parent = &json;
    linkParents(item);
  }
}

}  // namespace

bool holdsProse(std::string_view key) {
  return isAmong(" notes title label text unit xLabel yLabel topic $schema ", key);
}

const Json* Json::find(std::string_view name) const {
  if (kind != Kind::Object) return nullptr;
  for (const Json& item : items) {
    if (item.key == name) return &item;
  }
  return nullptr;
}

std::string Json::path(const Json* ancestor) const {
  if (this == ancestor) return "";
  if (parent == nullptr) return key;
  const std::string above = parent->path(ancestor);
  if (parent->is(Kind::Array)) return above + "[" + std::to_string(this - parent->items.data()) + "]";
  return above.empty() ? key : above + "." + key;
}

std::string Json::kindName() const {
  return std::array{"null", "true or false", "a number", "text", "a list", "an object"}[static_cast<int>(kind)];
}

std::unique_ptr<Json> parseJson(std::string_view text) {
  if (text.size() > limits::kTextBytes) {
    throw InputError("The text is longer than the limit of " + withCommas(limits::kTextBytes) + " bytes.");
  }
  auto root = std::make_unique<Json>(JsonParser(text).document());
  linkParents(*root);
  return root;
}

}  // namespace pendula
