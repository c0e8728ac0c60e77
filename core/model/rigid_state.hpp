#pragma once

namespace pendula {

/// What the rigid law carries from step to step.
struct RigidState {};

}  // namespace pendula
