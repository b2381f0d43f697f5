#include "net/replica/replica_impl.hpp"

#include "rules/plan.hpp"
#include "world/internals.hpp"

#include <algorithm>

namespace trowel {
namespace {

constexpr const char* unreadable = "The page could not read a message from the room.";
constexpr const char* out_of_order = "The room sent a message out of order.";

/// As they stood. The removals of a large edit may come in a later update than the news that they fell.
std::vector<Piece> fallen_pieces(const World& world, std::span<const ObjectId> ids, const Changes& changes) {
    std::map<ObjectId, const Piece*> removed;
    for (const auto& [id, before, after] : changes.pieces) {
        if (before && !after) {
            removed[id] = &*before;
        }
    }
    std::vector<Piece> pieces;
    for (const ObjectId id : ids) {
        const std::optional<Piece> piece = removed.contains(id) ? *removed.at(id) : world.piece(id);
        if (piece && !piece->storage) {
            pieces.push_back(*piece);
        }
    }
    return pieces;
}

wire::Receipt lost(Sequence sequence) {
    return {sequence, {Refusal(Reason::not_saved, "The connection was lost")}};
}

}  // namespace

void Replica::Impl::connect() {
    disconnect();
    disconnect_reason.clear();
    phase = Phase::greeting;
    host_.send(wire::encode(wire::Hello()));
    host_.send(wire::encode(presence_sync.enter(page_)));
}

void Replica::Impl::disconnect() {
    phase = Phase::offline;
    arrival_.reset();
    presence_sync.forget_roster();
    sketch.clear();
    fetched_blueprints_.clear();
}

void Replica::Impl::receive(ByteView message) {
    for (const ByteView bytes : wire::unbundle(message)) {
        if (phase == Phase::offline) {
            return;
        }
        if (std::optional<wire::ToPage> decoded = wire::decode_to_page(bytes)) {
            std::visit([this](auto& each) { this->take(each); }, *decoded);
        } else {
            give_up(unreadable);
        }
    }
}

void Replica::Impl::attend(Attention attention) {
    presence_sync.attend(std::move(attention));
    // While it catches up the focus stays where it was, or that might never end.
    if (phase == Phase::live) {
        presence_sync.send_changes(host_);
        character_prediction.send_changes(host_);
    }
}

bool Replica::Impl::walk(const MoveInput& input, double seconds) {
    // Until the surroundings have arrived, it would fall through the floor.
    if (phase != Phase::live || !stats.is_loaded || !character_prediction.state()) {
        return false;
    }
    character_prediction.walk(prediction.world, input, seconds);
    prediction.world.set_character(prediction.player, character_prediction.state().value_or(CharacterState()).feet);
    return input != MoveInput() || !character_prediction.is_still();
}

void Replica::Impl::appear(const std::optional<Vec3>& feet) {
    if (phase == Phase::live && (!feet || is_within_limits(*feet))) {
        character_prediction.send_changes(host_);
        host_.send(wire::encode(wire::Appear{feet}));
    }
}

void Replica::Impl::fetch_blueprint(const std::string& name) {
    const auto found = prediction.world.blueprints().find(name);
    const bool lacks_objects = found != prediction.world.blueprints().end() && found->second.build.empty();
    if (phase == Phase::live && lacks_objects && fetched_blueprints_.insert(name).second) {
        host_.send(wire::encode(wire::FetchBlueprint{name}));
    }
}

std::optional<Refusal> Replica::Impl::check_ready() const {
    if (phase != Phase::live) {
        return Refusal(Reason::not_saved, "Not connected to the server");
    }
    const bool has_room = prediction.pending().size() < wire::most_unanswered;
    return has_room ? std::nullopt : std::optional(Refusal(Reason::too_fast, "The server has yet to answer"));
}

void Replica::Impl::request(Prediction::Pending request, const Plan& plan) {
    // First, so that the room judges it from where the character now stands.
    character_prediction.send_changes(host_);
    request.sequence = ++last_sequence;
    last_created = plan.created;
    prediction.add(std::move(request), plan);
    send(prediction.pending().back());
    host_.on_changes(prediction.pending().back().predicted);
}

void Replica::Impl::send(const Prediction::Pending& request) {
    const Bytes command_bytes = wire::encode_command(request.command);
    wire::Request message{request.sequence, prediction.pending().front().sequence, command_bytes};
    Bytes bytes = wire::encode(message);
    const auto player = prediction.world.players().find(prediction.player);
    const bool has_role = prediction.rules.held && player != prediction.world.players().end();
    // The room would hang up on it, each time that it was sent.
    if (bytes.size() > wire::longest_message(has_role ? player->second.role : Role::member)) {
        message.command_bytes = {};
        bytes = wire::encode(message);
    }
    host_.send(bytes);
}

void Replica::Impl::take(wire::Disconnect& message) {
    give_up(message.reason.empty() ? "The room has closed the connection." : std::move(message.reason));
}

void Replica::Impl::take(wire::Welcome& welcome) {
    if (phase != Phase::greeting) {
        give_up(out_of_order);
    } else if (prediction.player == PlayerId::none) {
        stats = welcome.stats;
        go_live(welcome, std::move(welcome.world), {});
    } else {
        phase = Phase::catching_up;
        arrival_ = std::make_unique<Arrival>(Arrival{std::move(welcome), World()});
        arrival_->world.set_up(arrival_->welcome.rules.game.setting());
        commit_from_room(arrival_->world, arrival_->welcome.world);
    }
}

void Replica::Impl::take(wire::Update& update) {
    const auto& pending = prediction.pending();
    const bool answers_oldest =
        std::ranges::mismatch(update.receipts, pending, {}, &wire::Receipt::sequence, &Prediction::Pending::sequence)
            .in1 == update.receipts.end();
    if (phase == Phase::greeting || !answers_oldest || (phase == Phase::catching_up && !update.receipts.empty())) {
        give_up(out_of_order);
        return;
    }
    note_blueprints(update);
    if (phase == Phase::live) {
        stats = update.stats;
        prediction.world.set_clock(stats.clock);
        const Changes changes = prediction.confirm(update);
        tell_host(update.receipts, changes);
        if (!update.fallen.empty()) {
            host_.on_fallen(fallen_pieces(prediction.world, update.fallen, changes));
        }
    } else {
        catch_up(update);
    }
    for (const std::string& text : update.messages) {
        host_.on_message(text);
    }
}

void Replica::Impl::catch_up(const wire::Update& update) {
    commit_from_room(arrival_->world, update.writes);
    std::ranges::copy(update.boundary_values, std::back_inserter(arrival_->boundary_values));
    if (update.stats.is_loaded) {
        stats = update.stats;
        const std::unique_ptr<Arrival> arrival = std::move(arrival_);
        go_live(arrival->welcome, arrival->world.contents(), std::move(arrival->snapshot), arrival->boundary_values);
    }
}

/// A blueprint that comes as a summary is written with no objects, so that commands can be judged by its author.
void Replica::Impl::note_blueprints(wire::Update& update) {
    for (const auto& write : update.writes.blueprints) {
        blueprint_summaries.erase(write.id);
        fetched_blueprints_.erase(write.id);
    }
    for (auto& [name, summary] : update.blueprints) {
        // Removed first, or the host would not hear of one that has been replaced by the same author.
        update.writes.blueprints.push_back({name, std::nullopt});
        update.writes.blueprints.push_back({name, Blueprint{summary.author}});
        fetched_blueprints_.erase(name);
        blueprint_summaries.insert_or_assign(name, std::move(summary));
    }
}

void Replica::Impl::take(const wire::PresenceUpdate& presence_update) {
    if (!presence_sync.hear(presence_update)) {
        give_up(unreadable);
    } else if (presence_update.present) {
        note_who_is_online();
    }
}

void Replica::Impl::note_who_is_online() {
    std::set<PlayerId>& online = WorldInternals::connected(prediction.world);
    online = {presence_sync.roster().present.begin(), presence_sync.roster().present.end()};
    online.insert(prediction.player);
}

void Replica::Impl::take(const wire::Restart& /*restart*/) {
    connect();
}

/// One that was within another.
void Replica::Impl::take(const wire::Bundle& /*bundle*/) {
    give_up(unreadable);
}

void Replica::Impl::take(wire::MotionSnapshot& snapshot) {
    if (phase == Phase::live) {
        show(std::move(snapshot));
    } else if (arrival_) {
        arrival_->snapshot = std::move(snapshot);
    }
}

void Replica::Impl::take(wire::NavDebugMesh& message) {
    sketch = std::move(message.triangles);
}

void Replica::Impl::show(wire::MotionSnapshot snapshot) {
    World& world = prediction.world;
    world.set_motion_state(std::move(snapshot.motion_state));
    character_prediction.hear(world, snapshot);
    std::map<PlayerId, Vec3> characters(snapshot.others.begin(), snapshot.others.end());
    if (const std::optional<CharacterState>& state = character_prediction.state()) {
        characters[prediction.player] = state->feet;
    }
    world.set_characters(std::move(characters));
}

void Replica::Impl::go_live(const wire::Welcome& welcome, Writes contents, wire::MotionSnapshot snapshot,
                            std::span<const BoundaryValue> boundary_values) {
    const std::optional<CharacterState> last_state = character_prediction.state();
    const std::vector<wire::Receipt> receipts = receipts_for_pending(welcome);
    phase = Phase::live;
    home = welcome.home;
    prediction.player = welcome.player;
    note_who_is_online();
    prediction.world.set_clock(stats.clock);
    const Changes changes = prediction.replace(std::move(contents), boundary_values, welcome.rules, receipts);
    character_prediction.begin(welcome.rules.game);
    show(std::move(snapshot));
    if (last_state && !character_prediction.state() && !welcome.rules.game.has_reach()) {
        appear(last_state->feet);
    }
    host_.on_welcome();
    tell_host(receipts, changes);
    presence_sync.send_changes(host_);
    for (const Prediction::Pending& request : prediction.pending()) {
        send(request);
    }
}

/// Of those that the room has had, or may have had and forgotten. One player's requests are never made as another's.
std::vector<wire::Receipt> Replica::Impl::receipts_for_pending(const wire::Welcome& welcome) const {
    const bool is_forgotten = has_been_accepted_ && welcome.receipts.empty();
    const bool is_same_page = welcome.player == prediction.player && !is_forgotten;
    const Sequence last_received = welcome.receipts.empty() ? 0 : welcome.receipts.back().sequence;
    std::vector<wire::Receipt> receipts;
    for (const Prediction::Pending& request : prediction.pending()) {
        if (is_same_page && request.sequence > last_received) {
            break;
        }
        const auto receipt = std::ranges::find(welcome.receipts, request.sequence, &wire::Receipt::sequence);
        receipts.push_back(is_same_page && receipt != welcome.receipts.end() ? *receipt : lost(request.sequence));
    }
    return receipts;
}

void Replica::Impl::tell_host(std::span<const wire::Receipt> receipts, const Changes& changes) {
    for (const auto& [sequence, answer] : receipts) {
        has_been_accepted_ = has_been_accepted_ || !answer.refusal;
        host_.on_answer(sequence, answer);
    }
    host_.on_changes(changes);
}

/// Unanswered requests stay as they are, since the room may have carried them out.
void Replica::Impl::give_up(std::string reason) {
    disconnect_reason = std::move(reason);
    disconnect();
}

}  // namespace trowel
