#include "net/messages.hpp"
#include "net/visibility.hpp"

#include <trowel/net/room.hpp>

namespace trowel {

/// Acts on one message from one client.
class Room::Inbox {
public:
    Inbox(Room& room, ClientId id, Client& client) : room_(room), id_(id), client_(client) {}

    void operator()(const wire::Hello& hello) {
        if (hello.version != wire::protocol_version) {
            dismiss("This page is from another version of Trowel. Reload it.");
        } else if (!room_.world_.players().contains(client_.player)) {
            dismiss("This player could not join. A name is at most 100 bytes.");
        } else if (client_.welcomed) {
            dismiss("The room was greeted twice.");
        } else {
            client_.welcomed = true;
            client_.link->send(
                wire::encode(wire::Welcome{room_.rules_, client_.player, seen_by(client_.player, room_.saved_world()),
                                           room_.history_of(client_.player).depth()}));
        }
    }

    void operator()(wire::Request& request) {
        if (!accept(request.sequence)) {
            return;
        }
        client_.created.erase(client_.created.begin(), client_.created.lower_bound(request.oldest_unanswered));
        for (ObjectId& id : targets_of(request.command)) {
            id = confirmed_id(id);
        }
        client_.was_refused.erase(client_.was_refused.begin(),
                                  client_.was_refused.lower_bound(request.oldest_unanswered));
        if (is_one_of<Undo>(request.command) && undoes_refused_edit()) {
            room_.queue(Outcome(), {.player = client_.player, .client = id_, .sequence = request.sequence});
        } else {
            run(request.command, {});
        }
    }

    void operator()(const wire::DroppedFile& dropped) {
        if (!accept(dropped.sequence)) {
            return;
        }
        const auto& read_file = room_.options_.read_file;
        Result<Import> import =
            read_file ? read_file(dropped.file) : Refusal(Reason::not_allowed, "This room takes no files");
        if (!import || import->parts.empty()) {
            room_.queue(import ? nothing_to_import() : import.refusal(), {.client = id_, .sequence = dropped.sequence});
            return;
        }
        land(import->parts, room_.world_, dropped.landing);
        run(PlaceParts{std::move(import->parts)}, {.warnings = std::move(import->warnings)});
    }

    void dismiss(std::string reason) {
        Link& link = *client_.link;
        room_.disconnect(id_);
        link.send(wire::encode(wire::Farewell{std::move(reason)}));
        link.close();
    }

private:
    bool accept(Sequence sequence) {
        if (!client_.welcomed || sequence <= client_.last_sequence) {
            dismiss("The room got a request out of order.");
            return false;
        }
        client_.last_sequence = sequence;
        return true;
    }

    [[nodiscard]] ObjectId confirmed_id(ObjectId id) const {
        const auto created = client_.created.find(sequence_of(id));
        if (created == client_.created.end()) {
            return id;
        }
        return renamed(id, provisional_ids(created->first), created->second);
    }

    /// An undo means the last edit that the page shows. If that was refused, the one before must not go in its place.
    bool undoes_refused_edit() {
        auto& edits = client_.was_refused;
        return !edits.empty() && edits.extract(std::prev(edits.end())).mapped();
    }

    void run(const Command& command, Answer answer) {
        const Sequence sequence = client_.last_sequence;
        Result<Outcome> outcome = room_.carry_out(Actor::as(client_.player), command);
        if (outcome && outcome->created.count > 0) {
            client_.created.emplace(sequence, outcome->created);
        }
        if (!is_one_of<Undo>(command)) {
            client_.was_refused.emplace(sequence, !outcome);
        }
        room_.queue(std::move(outcome),
                    {.answer = std::move(answer), .player = client_.player, .client = id_, .sequence = sequence});
    }

    Room& room_;
    ClientId id_;
    Client& client_;
};

void Room::receive(ClientId client, ByteView message) {
    const auto found = clients_.find(client);
    if (found == clients_.end()) {
        return;
    }
    Inbox inbox(*this, client, found->second);
    if (std::optional<wire::ToRoom> decoded = wire::decode_to_room(message)) {
        std::visit(inbox, *decoded);
    } else {
        inbox.dismiss("The room could not read a message.");
    }
}

}  // namespace trowel
