#pragma once

#include <memory>

#include "contact/contact_law.hpp"

namespace pendula {

/// The rigid law of contact, for the rules that are not soft; docs/contacts.md has the method.
std::unique_ptr<ContactLaw> makeRigidLaw(ContactContext context);

}  // namespace pendula
