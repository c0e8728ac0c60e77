// What the web side needs to know of the scenario language, so that it keeps no copy: the JSON reader, for
// web/engine/syntax.ts, and the constants that scripts/generate.js writes into the module `pendula:constants`.
#include <emscripten/bind.h>

#include <string>

#include "base/json_text.hpp"
#include "base/limits.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "formula/lexer.hpp"
#include "geometry/outline.hpp"
#include "guard.hpp"
#include "readings/scene_layers.hpp"
#include "scenario/flat_json.hpp"
#include "scenario/functions.hpp"

namespace pendula::wasm {
namespace {

using emscripten::val;

val parseTree(const std::string& text) {
  const auto [numbers, strings] = parseFlatJson(text);
  auto tree = val::object();
  tree.set("numbers", val(emscripten::typed_memory_view(numbers.size(), numbers.data())).call<val>("slice"));
  tree.set("strings", strings);
  return tree;
}

bool isLetter(char32_t character) {
  std::string text;
  appendUtf8(text, character);
  return isName(text);
}

/// The first and last code point of each run of Unicode that passes `test`.
JsonText rangesOf(bool (*test)(char32_t)) {
  constexpr char32_t kEndOfUnicode = 0x110000;
  JsonText ranges = JsonText::list();
  for (char32_t first = 0; first < kEndOfUnicode; ++first) {
    if (!test(first)) continue;
    char32_t last = first;
    while (last + 1 < kEndOfUnicode && test(last + 1)) ++last;
    ranges.part("", JsonText::listOf({static_cast<double>(first), static_cast<double>(last)}));
    first = last;
  }
  return ranges;
}

std::string constants() {
  JsonText functions = JsonText::list();
  for (const auto& function : kFunctions) functions.text("", function.name);
  JsonText shapeKinds = JsonText::list();
  for (const char* name : kShapeKindNames) shapeKinds.text("", name);
  JsonText layerWidths = JsonText::object();
  for (const LayerLayout& layer : kLayerLayouts) layerWidths.number(layer.name, layer.width);
  return JsonText::object()
      .part("FUNCTIONS", functions)
      .part("SHAPE_KINDS", shapeKinds)
      .part("LAYER_WIDTHS", layerWidths)
      .part("LETTER_RANGES", rangesOf(isLetter))
      .part("BLANK_RANGES", rangesOf(isBlank))
      .number("MAX_TEXT_BYTES", limits::kTextBytes)
      .finished();
}

}  // namespace

EMSCRIPTEN_BINDINGS(language) {
  emscripten::function("parseTree", guarded<parseTree>);
  emscripten::function("constants", constants);
}

}  // namespace pendula::wasm
