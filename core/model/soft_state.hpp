#pragma once

namespace pendula {

/// What the soft law carries from step to step.
struct SoftState {};

}  // namespace pendula
