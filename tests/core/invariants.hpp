#pragma once

// What must hold for any text at all. The fuzzers and the seeded property tests share it.

#include <string>
#include <string_view>

#include "base/failure.hpp"
#include "formula/syntax.hpp"
#include "run/description.hpp"
#include "run/loader.hpp"

namespace pendula::invariants {

/// What is wrong with a message about `input`, or "".
inline std::string faultOfMessage(const std::string& message, std::string_view input) {
  if (message.empty()) return "an empty message";
  const std::string own = message.substr(0, message.find("Write `"));  // a correction is made of the input
  for (const char* word : {"std::", "basic_string", "vector::", "bad_alloc", "json.exception"}) {
    if (own.find(word) != std::string::npos && input.find(word) == std::string_view::npos) return message;
  }
  return "";
}

inline bool liesWithin(const Syntax& node, int size) {
  const auto within = [&](const Syntax& operand) { return liesWithin(operand, size); };
  return node.offset >= 0 && node.length >= 0 && node.offset + node.length <= size &&
         std::all_of(node.operands.begin(), node.operands.end(), within);
}

/// A formula is parsed or refused, and every place lies in its text.
inline std::string faultOfFormula(std::string_view text) {
  for (const bool asRange : {false, true}) {
    try {
      if (asRange) parseRanges(text);
      if (!asRange && !liesWithin(parseFormula(text), count(text))) return "a node outside the text";
    } catch (const InputError& error) {
      if (error.offset + error.length > count(text)) return "a place outside the text";
      if (std::string fault = faultOfMessage(error.what(), text); !fault.empty()) return fault;
    }
  }
  return "";
}

/// A scenario is refused with a reason, or it can be described and typeset, and runs to finite values or stops with
/// one.
inline std::string faultOfScenario(const std::string& text) {
  Loader loader(text);
  if (!loader.resume(1'000'000)) return "";
  bool refused = false;
  for (const Message& message : loader.messages()) {
    refused = refused || message.severity == Severity::Error;
    if (message.place.offset + message.place.length > count(text)) return "a place outside the text";
    if (std::string fault = faultOfMessage(message.text, text); !fault.empty()) return fault;
  }
  const std::unique_ptr<Simulation> simulation = loader.take();
  if (refused == (simulation != nullptr)) return refused ? "a run despite an error" : "a refusal without a message";
  if (refused) return "";
  describe(*simulation);
  typesetEquations(*simulation);
  if (simulation->advance(0.5, 50'000) == Progress::Failed) return faultOfMessage(simulation->failure(), text);
  simulation->read("energy.error");
  return allFinite(simulation->sample().state().y) ? "" : "a state that is not finite";
}

}  // namespace pendula::invariants
