#pragma once

// Private to formats/xml: text as Xerces-C takes and gives it.

#include <string>
#include <string_view>
#include <xercesc/dom/DOM.hpp>

namespace facetier::xml {

/// Characters that XML cannot hold, and bytes that are not UTF-8, become U+FFFD.
std::u16string to_xerces(std::string_view text);
std::string from_xerces(const XMLCh* text);

}  // namespace facetier::xml
