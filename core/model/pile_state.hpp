#pragma once

namespace pendula {

/// What Moreau–Jean stepping carries from step to step.
struct PileState {};

}  // namespace pendula
