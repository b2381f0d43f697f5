#pragma once

#include "history/log_rows.hpp"

#include <trowel/rules/refusal.hpp>

namespace trowel {

/// Somebody who may see only what any member may.
struct LimitedViewer {
    PlayerId player = PlayerId::none;
    bool sees_health = true;
};

/// `invalid` if a box or a line of sight is not finite, or the query is for no entries or too many.
[[nodiscard]] std::optional<Refusal> check_query(const HistoryQuery& query);

/// Throws `std::runtime_error` if the rows cannot be read.
[[nodiscard]] HistoryPage search_history(const LogRows& rows, const HistoryQuery& query,
                                         std::shared_ptr<const Grid> grid,
                                         const std::optional<LimitedViewer>& viewer = std::nullopt);

}  // namespace trowel
