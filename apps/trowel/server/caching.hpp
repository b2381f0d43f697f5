#pragma once

#include "server/http.hpp"
#include "server/page_files.hpp"

namespace trowel::app {

/// The file in the best encoding that the request accepts, with the headers by which a browser keeps it; or 304 if the
/// request already has it.
[[nodiscard]] HttpResponse cacheable_response(const HttpRequest& request, const PageFile& file);
/// The same, for whichever file the request names.
[[nodiscard]] HttpResponse file_response(const HttpRequest& request, const Folders& folders);

}  // namespace trowel::app
