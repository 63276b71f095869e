#pragma once

#include <string_view>

namespace facetier {

/// page.html with its style and scripts inside it, as the build put them together.
std::string_view review_page_template();

}  // namespace facetier
