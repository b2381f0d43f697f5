#include "net/room/request_log.hpp"

#include "world/id_lists.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace trowel {
namespace {

/// A page that comes back after its player has made edits from this many others is taken for a new one.
constexpr std::size_t most_pages_remembered = 32;

Sequence sequence_of(ObjectId provisional) {
    const auto index = static_cast<std::uint64_t>(provisional) - static_cast<std::uint64_t>(first_provisional_id);
    return static_cast<Sequence>(index / provisional_ids_per_request);
}

bool is_idle(const RequestLog& log) {
    return log.client == ClientId::none && log.queue.empty();
}

}  // namespace

RequestLog::RequestLog(const PageKey& page_key, wire::PageRecord record) : key(page_key), visit(record.visit) {
    for (auto& [sequence, answer] : record.receipts) {
        entries_[sequence].answer = std::move(answer);
        last_received = std::max(last_received, sequence);
    }
}

void RequestLog::note(Sequence sequence, Answer answer, bool is_undo) {
    entries_[sequence] = {std::move(answer), !is_undo};
}

void RequestLog::forget_before(Sequence sequence) {
    entries_.erase(entries_.begin(), entries_.lower_bound(sequence));
}

void RequestLog::amend(Sequence sequence, const Refusal& refusal) {
    if (const auto found = entries_.find(sequence); found != entries_.end()) {
        found->second.answer = {.refusal = refusal};
    }
}

ObjectId RequestLog::confirmed(ObjectId id) const {
    const auto found = id < first_provisional_id ? entries_.end() : entries_.find(sequence_of(id));
    return found == entries_.end() ? id : renamed(id, provisional_ids(found->first), found->second.answer.created);
}

bool RequestLog::undoes_refused_edit() {
    const auto latest_first = std::views::reverse(entries_);
    const auto edit = std::ranges::find_if(latest_first, [](const auto& entry) { return entry.second.awaits_undo; });
    if (edit == latest_first.end()) {
        return false;
    }
    edit->second.awaits_undo = false;
    return edit->second.answer.refusal.has_value();
}

std::vector<wire::Receipt> RequestLog::receipts() const {
    std::vector<wire::Receipt> all;
    all.reserve(entries_.size());
    for (const auto& [sequence, entry] : entries_) {
        all.push_back({sequence, entry.answer});
    }
    return all;
}

RequestLogs::RequestLogs(const Receipts& saved) {
    for (const auto& [key, bytes] : saved) {
        if (std::optional<wire::PageRecord> record = bytes ? wire::decode_record(*bytes) : std::nullopt) {
            last_visit_ = std::max(last_visit_, record->visit);
            logs_[key.player].push_back(std::make_shared<RequestLog>(key, std::move(*record)));
        } else {
            forgotten_.push_back(key);
        }
    }
}

std::shared_ptr<RequestLog> RequestLogs::enter(const PageKey& key) {
    auto& logs = logs_[key.player];
    // A page that has asked for nothing leaves nothing to remember, however often it is reloaded.
    std::erase_if(logs, [](const auto& log) { return is_idle(*log) && log->last_received == 0; });
    auto found = std::ranges::find(logs, key, &RequestLog::key);
    if (found == logs.end()) {
        forget_one_if_too_many(key.player);
        found = logs.insert(logs.end(), std::make_shared<RequestLog>(key, wire::PageRecord()));
    }
    (*found)->visit = ++last_visit_;
    return *found;
}

void RequestLogs::forget_one_if_too_many(PlayerId player) {
    auto& logs = logs_[player];
    const auto oldest =
        std::ranges::min_element(logs, {}, [](const auto& log) { return std::pair(!is_idle(*log), log->visit); });
    if (logs.size() >= most_pages_remembered && is_idle(**oldest)) {
        forgotten_.push_back((*oldest)->key);
        logs.erase(oldest);
    }
}

Receipts RequestLogs::take_forgotten() {
    Receipts removals;
    for (const PageKey& key : std::exchange(forgotten_, {})) {
        removals.push_back({key, std::nullopt});
    }
    return removals;
}

}  // namespace trowel
