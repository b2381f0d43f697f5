#include "history/search.hpp"

#include "history/log_scan.hpp"
#include "history/record_filter.hpp"
#include "world/decay.hpp"
#include "world/id_lists.hpp"

namespace trowel {
namespace {

Bounds bounds_of_sight(const RaySegment& sight) {
    const Vec3 end = sight.ray.at(sight.length);
    return {glm::min(sight.ray.origin, end), glm::max(sight.ray.origin, end)};
}

bool ever_stands(const Edit& edit) {
    return (edit.before && !is_stored(*edit.before)) || (edit.after && !is_stored(*edit.after));
}

/// Leaves of an edit only what stood in the world, so that it does not say whose storage a piece is in.
void hide_storage(Edit& edit) {
    for (std::optional<Object>* end : {&edit.before, &edit.after}) {
        if (*end && is_stored(**end)) {
            end->reset();
        }
    }
}

class PageBuilder {
public:
    PageBuilder(const HistoryQuery& query, std::shared_ptr<const Grid> grid, const std::optional<LimitedViewer>& viewer)
        : query_(query), filter_(query.filter, query.sight, std::move(grid)), viewer_(viewer) {}

    [[nodiscard]] bool wants(const Summary& summary) const {
        const LogSpan& span = summary.span();
        return (!query_.before || span.first_entry < *query_.before) &&
               (!query_.after || span.last_entry > *query_.after) && summary.may_match(query_.filter) &&
               (!query_.sight || summary.reaches_into(bounds_of_sight(*query_.sight)));
    }

    /// False once the page is full.
    [[nodiscard]] bool offer(BlockReader& block, std::size_t index) {
        const RecordHeader& header = block.header(index);
        if (!is_listed(header)) {
            return true;
        }
        const bool needs_body = filter_.is_spatial() || viewer_ || query_.max_edits > 0;
        const LogRecord* record = needs_body ? &block.record(index) : nullptr;
        if (record != nullptr && !is_listed(*record)) {
            return true;
        }
        const EntryNumber first = header.reversal ? header.reversal->part_of : header.entry;
        if (!continues_entry(header, first)) {
            if (is_full()) {
                page_.next = page_.entries.back().entry;
                return false;
            }
            page_.entries.push_back({.player = header.player, .op = header.op, .verb = header.verb});
        }
        HistoryEntry& entry = page_.entries.back();
        entry.entry = header.entry;
        entry.time = header.time;
        entry.part_of = first != header.entry ? first : 0;
        if (query_.max_edits > 0) {
            add_edits(block.record(index));
        } else {
            add_ids(header, record);
        }
        return true;
    }

    [[nodiscard]] HistoryPage take() {
        for (HistoryEntry& entry : page_.entries) {
            sort_and_drop_repeats(entry.ids);
            if (!query_.after) {
                std::ranges::reverse(entry.edits);
            }
        }
        return std::move(page_);
    }

private:
    [[nodiscard]] bool is_listed(const RecordHeader& header) const {
        return (header.kind == RecordKind::command || header.reversal || query_.after || !query_.filter.op.empty()) &&
               header.entry < query_.before.value_or(~EntryNumber{0}) && header.entry > query_.after.value_or(0) &&
               filter_.matches(header);
    }

    [[nodiscard]] bool is_listed(const LogRecord& record) const {
        const bool is_own = !viewer_ || record.header.player == viewer_->player;
        if (is_own && !filter_.picks_objects()) {
            return true;
        }
        return std::ranges::any_of(record.header.ids,
                                   [&](ObjectId id) { return filter_.matches(record, id) && is_visible(record, id); });
    }

    /// Which other traits a viewer may see depends on the world as it was, so no change of those is shown.
    [[nodiscard]] bool is_visible(const LogRecord& record, ObjectId id) const {
        if (!viewer_) {
            return true;
        }
        const ObjectChange* change = record.object(id);
        if (change == nullptr) {
            return record.area(id) != nullptr;
        }
        const bool shows_damage = viewer_->sees_health && record.trait({Holder::of(id), health_trait}) != nullptr;
        return ever_stands(change->edit) && (!change->is_bystander || shows_damage);
    }

    /// Each step of a rollback has a number of its own, and those that follow one another are listed as one.
    [[nodiscard]] bool continues_entry(const RecordHeader& header, EntryNumber first) const {
        const HistoryEntry* last = page_.entries.empty() ? nullptr : &page_.entries.back();
        const bool may_merge = !query_.after && (query_.max_edits == 0 || size_ < query_.max_edits);
        return last != nullptr && (last->entry == header.entry || (may_merge && last->part_of == first));
    }

    [[nodiscard]] bool is_full() const {
        return page_.entries.size() >= query_.limit ||
               size_ >= (query_.max_edits > 0 ? query_.max_edits : max_ids_per_page);
    }

    void add_ids(const RecordHeader& header, const LogRecord* record) {
        std::vector<ObjectId>& ids = page_.entries.back().ids;
        for (auto id = header.ids.begin(); id != header.ids.end() && ids.size() < max_ids_per_page; ++id) {
            if (record == nullptr || is_visible(*record, *id)) {
                ids.push_back(*id);
                ++size_;
            }
        }
    }

    /// In the order of the scan.
    void add_edits(const LogRecord& record) {
        std::vector<Edit>& edits = page_.entries.back().edits;
        const auto earlier = std::ssize(edits);
        for (const ObjectChange& change : record.objects) {
            if (!change.is_bystander && filter_.matches(change.edit) && (!viewer_ || ever_stands(change.edit))) {
                edits.push_back(change.edit);
                ++size_;
            }
        }
        if (viewer_) {
            std::for_each(edits.begin() + earlier, edits.end(), hide_storage);
        }
        if (!query_.after) {
            std::reverse(edits.begin() + earlier, edits.end());
        }
    }

    const HistoryQuery& query_;
    RecordFilter filter_;
    std::optional<LimitedViewer> viewer_;
    HistoryPage page_;
    std::size_t size_ = 0;  ///< In ids or edits.
};

}  // namespace

std::optional<Refusal> check_query(const HistoryQuery& query) {
    const std::optional<Bounds>& box = query.filter.box;
    if (box && (!is_finite(box->low) || !is_finite(box->high) || glm::min(box->low, box->high) != box->low)) {
        return Refusal(Reason::invalid, "A box needs finite corners, with low no higher than high");
    }
    if (query.sight && (!is_finite(query.sight->ray.at(query.sight->length)) || query.sight->length < 0)) {
        return Refusal(Reason::invalid, "A line of sight must be finite");
    }
    if (query.limit == 0 || (query.limit > max_entries_per_page && query.max_edits == 0)) {
        return Refusal(Reason::invalid, "The limit must be from 1 to 1000");
    }
    return std::nullopt;
}

HistoryPage search_history(const LogRows& rows, const HistoryQuery& query, std::shared_ptr<const Grid> grid,
                           const std::optional<LimitedViewer>& viewer) {
    const LogState state = LogState::read(rows);
    PageBuilder builder(query, std::move(grid), viewer);
    LogScan(state, query.after ? LogScan::Order::oldest_first : LogScan::Order::newest_first,
            [&](const Summary& summary) { return builder.wants(summary); })
        .for_each_record(rows, [&](BlockReader& block, std::size_t index) { return builder.offer(block, index); });
    HistoryPage page = builder.take();
    page.complete_after = std::max(state.purged_through, state.last_gap);
    return page;
}

}  // namespace trowel
