#pragma once

#include "server/http.hpp"
#include "server/page_files.hpp"

namespace trowel::app {

/// The file in the best encoding that the request accepts, with the headers by which a browser keeps it; or 304 if the
/// request already has it.
[[nodiscard]] HttpResponse cacheable_response(const HttpRequest& request, const PageFile& file);

}  // namespace trowel::app
