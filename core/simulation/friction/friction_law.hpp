#pragma once

#include <memory>

#include "contact/contact_law.hpp"

namespace pendula {

/// Coulomb friction in joints, around the rigid law. The two depend on each other, since a rope's tension loads the
/// pin of its pulley, so the rigid law is given the accelerations with this friction already in them.
std::unique_ptr<ContactLaw> makeJointFrictionLaw(const ContactContext& context);

}  // namespace pendula
