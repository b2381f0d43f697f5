#include "net/room/message_handler.hpp"

#include <utility>

namespace trowel {
namespace {

constexpr double seconds_to_enter = 10;
constexpr std::size_t most_pages_per_player = 16;

/// In tokens of the message limit. Bytes that make no sense may have taken as long to decode as the largest command.
constexpr std::size_t cost_of_nonsense = 250;
constexpr std::size_t cost_of_appearing = 50;
constexpr std::size_t ghosts_worth_a_message = 64;

constexpr const char* unreadable_by_room = "The room could not read a message.";
constexpr const char* out_of_order_at_room = "The room got a message out of order.";

}  // namespace

bool MessageHandler::receive(Connection& client, ByteView message) {
    if (message.size() > longest_message_from(client)) {
        clients.hang_up(client.id, "A message was too long.");
        return false;
    }
    // Only a request may be long, and the rest of that is not decoded yet.
    std::optional<wire::ToRoom> decoded = wire::decode_to_room(message);
    const bool is_request = decoded && std::holds_alternative<wire::Request>(*decoded);
    Fault fault;
    if (!decoded) {
        fault = unreadable_by_room;
    } else if (!limits.of(client.player).messages.try_spend(1 + (is_request ? 0 : message.size() / 1024), now)) {
        fault = "This page sent far too many messages.";
    } else if (client.is_restarting && !std::holds_alternative<wire::Hello>(*decoded)) {
        return false;
    } else {
        client.is_restarting = false;
        fault = std::visit([&](auto& each) { return this->take(client, each); }, *decoded);
    }
    if (fault) {
        limits.of(client.player).messages.spend(*fault == unreadable_by_room ? cost_of_nonsense : 0);
        clients.dismiss(client.id, *fault);
    }
    return !fault && (is_request || std::holds_alternative<wire::Enter>(*decoded));
}

std::size_t MessageHandler::longest_message_from(const Connection& client) const {
    const bool is_known = client.is_welcomed || client.is_restarting;
    return wire::longest_message(is_known ? role_of(client.player, world, rules) : Role::visitor);
}

void MessageHandler::drop_silent_clients() {
    for (auto entry = clients.all().begin(); entry != clients.all().end();) {
        Connection& client = (entry++)->second;
        client.connected_at = client.connected_at.value_or(now);
        if (!client.page && now > *client.connected_at + seconds_to_enter) {
            clients.hang_up(client.id, "This page was silent for too long.");
        }
    }
}

MessageHandler::Fault MessageHandler::take(Connection& client, const wire::Hello& hello) {
    if (hello.version != wire::protocol_version) {
        return "This page is from another version of Trowel. Reload it.";
    }
    return std::exchange(client.has_greeted, true) ? Fault(out_of_order_at_room) : std::nullopt;
}

MessageHandler::Fault MessageHandler::take(Connection& client, wire::Enter& enter) {
    if (!client.has_greeted || client.page) {
        return out_of_order_at_room;
    }
    const std::shared_ptr<RequestLog> page = logs.enter({client.player, enter.page});
    // A page may well know that its connection is dead before the room does.
    clients.hang_up(page->client, "This page has connected again.");
    if (clients.count_entered_as(client.player) >= most_pages_per_player) {
        return "You have too many pages open on this world. Close one, and reload.";
    }
    client.page = page;
    page->client = client.id;
    const Vec3 focus = enter.focus ? *enter.focus : replicator.home();
    client.stream.interest().follow(focus, std::nullopt);
    client.snapshotter.focus = focus;
    client.stream.relevant().keep_chosen(std::move(enter.kept));
    clients.presences.add(client.id, client.player, focus);
    replicator.note_entry(client.id);
    return std::nullopt;
}

MessageHandler::Fault MessageHandler::take(Connection& client, const wire::Request& request) {
    const bool is_in_window = request.oldest_unanswered <= request.sequence &&
                              request.sequence - request.oldest_unanswered < wire::most_unanswered;
    if (!client.is_welcomed || !is_in_window) {
        return out_of_order_at_room;
    }
    // A repeat is dropped. The first has been answered, or will be.
    if (request.sequence <= client.page->last_received) {
        return std::nullopt;
    }
    if (client.page->queue.size() >= wire::most_unanswered) {
        return out_of_order_at_room;
    }
    commands.take(client.page, request);
    return std::nullopt;
}

MessageHandler::Fault MessageHandler::take(Connection& client, wire::Keep& keep) {
    client.stream.relevant().keep_chosen(std::move(keep.ids), keep.group);
    return client.page ? std::nullopt : Fault(out_of_order_at_room);
}

MessageHandler::Fault MessageHandler::take(Connection& client, wire::FocusUpdate& focus_update) {
    if (!client.page) {
        return out_of_order_at_room;
    }
    std::optional<ByteView>& held = focus_update.delta.carried;
    Bytes outline;
    // A ghost is as good as a wall for spoiling the view, and anybody may be a visitor.
    if (held && role_of(client.player, world, rules) == Role::visitor) {
        held = ByteView();
    }
    if (held && !held->empty()) {
        const std::optional<CarriedObjects> carried = wire::decode_carried(*held);
        if (!carried) {
            return unreadable_by_room;
        }
        RateLimits::OfPlayer& limit = limits.of(client.player);
        limit.messages.spend(carried->ghost.size() / ghosts_worth_a_message);
        if (!limit.shown_bytes.try_spend(held->size(), now)) {
            outline = wire::encode_carried({.bounds = carried->bounds});
            held = outline;
        }
    }
    clients.presences.note(client.id, focus_update);
    client.stream.interest().follow(focus_update.focus, clients.presences.hand_of(client.id));
    client.snapshotter.focus = focus_update.focus;
    // It sets the room baking.
    client.snapshotter.wants_sketch =
        focus_update.wants_sketch && role_of(client.player, world, rules) != Role::visitor;
    return std::nullopt;
}

MessageHandler::Fault MessageHandler::take(Connection& client, const wire::Walk& walk) {
    if (!client.is_welcomed) {
        return out_of_order_at_room;
    }
    characters.walk(client.player, walk.inputs);
    client.snapshotter.inputs_taken += static_cast<std::uint32_t>(walk.inputs.size());
    return std::nullopt;
}

MessageHandler::Fault MessageHandler::take(Connection& client, const wire::Appear& appear) {
    if (!client.is_welcomed) {
        return out_of_order_at_room;
    }
    limits.of(client.player).messages.spend(cost_of_appearing);
    characters.appear(client.player, appear.feet);
    return std::nullopt;
}

MessageHandler::Fault MessageHandler::take(Connection& client, const wire::FetchBlueprint& fetch) {
    if (!client.is_welcomed) {
        return out_of_order_at_room;
    }
    client.stream.blueprints().note_request(fetch.name);
    return std::nullopt;
}

}  // namespace trowel
