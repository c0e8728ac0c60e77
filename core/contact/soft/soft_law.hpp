#pragma once

#include <memory>

#include "contact/contact_law.hpp"

namespace pendula {

/// The law of the rules with a `stiffness`, on bodies and on typed gaps. See docs/soft-contact.md.
std::unique_ptr<ContactLaw> makeSoftLaw(ContactContext context);

}  // namespace pendula
