#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pendula {

/// A parsed text as two flat lists, which cross to JavaScript far quicker than a tree of objects. It is the NativeTree
/// of web/engine/native.ts.
struct FlatJson {
  std::vector<double> numbers;
  std::string strings;
};

/// Throws InputError, as parseJson does.
FlatJson parseFlatJson(std::string_view text);

}  // namespace pendula
