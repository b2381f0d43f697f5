#pragma once

#include "server/http.hpp"

#include <trowel/net/room.hpp>

#include <set>

namespace trowel::app {

/// Serves `POST /history`, by which the bundled page reads the history and rolls it back, as its player. The answer is
/// a packed `HistoryPage`, since the page draws its objects. A rollback's report is in the header `Trowel-Report`.
class HistoryRoute {
public:
    /// Throws `HttpError` to refuse.
    [[nodiscard]] asio::awaitable<HttpResponse> serve(const HttpRequest& request, Room& room, PlayerId player);

private:
    std::multiset<PlayerId> waiting_;
};

}  // namespace trowel::app
