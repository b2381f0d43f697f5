#pragma once

#include "net/protocol/messages.hpp"

#include <deque>

namespace trowel {

/// A request that has arrived, and waits for its turn.
struct QueuedRequest {
    Sequence sequence = 0;
    Sequence oldest_unanswered = 0;
    Bytes command_bytes{};
    std::optional<Refusal> refusal{};  ///< If that is settled before its turn.
};

/// What a room knows of one page's requests. It outlasts the page's connections.
class RequestLog {
public:
    RequestLog(const PageKey& page_key, wire::PageRecord record);

    PageKey key;
    std::uint64_t visit;
    ClientId client = ClientId::none;
    Sequence last_received = 0;
    std::deque<QueuedRequest> queue;
    bool has_sent_nonsense = false;

    /// Notes a request's answer, which may yet be taken back.
    void note(Sequence sequence, Answer answer, bool is_undo);
    /// The page has these answers.
    void forget_before(Sequence sequence);
    /// For a request whose save has failed.
    void amend(Sequence sequence, const Refusal& refusal);

    /// The id that the room gave an object which the page knows by a provisional one. Any other id stays as it is.
    [[nodiscard]] ObjectId confirmed(ObjectId id) const;
    /// An undo means the last edit that the page shows. If that was refused, the one before must not go in its place.
    /// Each call takes one edit as undone.
    [[nodiscard]] bool undoes_refused_edit();

    /// The answers that the page may not have.
    [[nodiscard]] std::vector<wire::Receipt> receipts() const;

private:
    struct Entry {
        Answer answer;
        bool awaits_undo = false;
    };

    std::map<Sequence, Entry> entries_;
};

/// The logs of each player's latest pages.
class RequestLogs {
public:
    explicit RequestLogs(const Receipts& saved);

    /// A new one, if the page is unknown.
    [[nodiscard]] std::shared_ptr<RequestLog> enter(const PageKey& key);
    /// The removals that a store has yet to hear of.
    [[nodiscard]] Receipts take_forgotten();

private:
    void forget_one_if_too_many(PlayerId player);

    std::map<PlayerId, std::vector<std::shared_ptr<RequestLog>>> logs_;
    std::vector<PageKey> forgotten_;
    std::uint64_t last_visit_ = 0;
};

}  // namespace trowel
