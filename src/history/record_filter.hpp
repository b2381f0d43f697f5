#pragma once

#include "history/log_record.hpp"

namespace trowel {

/// Matches records, and the objects within them, against a query.
class RecordFilter {
public:
    RecordFilter(HistoryFilter filter, const std::optional<RaySegment>& sight, std::shared_ptr<const Grid> grid)
        : filter_(std::move(filter)), sight_(sight), grid_(std::move(grid)) {}

    [[nodiscard]] const HistoryFilter& filter() const { return filter_; }
    /// Whether it picks among a record's objects.
    [[nodiscard]] bool picks_objects() const { return filter_.id != ObjectId::none || is_spatial(); }
    /// Whether a header is not enough to tell.
    [[nodiscard]] bool is_spatial() const { return filter_.box || sight_; }

    [[nodiscard]] bool matches(const RecordHeader& header) const;
    [[nodiscard]] bool matches(const Edit& edit) const;
    /// For one of the record's ids.
    [[nodiscard]] bool matches(const LogRecord& record, ObjectId id) const;
    [[nodiscard]] bool matches_any_id(const LogRecord& record) const;

private:
    [[nodiscard]] bool is_in_place(const std::optional<Object>& object) const;

    HistoryFilter filter_;
    std::optional<RaySegment> sight_;
    std::shared_ptr<const Grid> grid_;
};

}  // namespace trowel
