#include "client/ghost_view.hpp"
#include "client/loopback.hpp"
#include "rules/targets.hpp"

#include <trowel/tools/presenter.hpp>

namespace trowel {
namespace {

constexpr std::size_t most_untaken_messages = 32;

bool touches_inventory(const Changes& changes) {
    const auto touches_storage = [](const auto& change) {
        return (change.before && change.before->storage) || (change.after && change.after->storage);
    };
    return !changes.players.empty() || !changes.traits.empty() || !changes.areas.empty() ||
           std::ranges::any_of(changes.pieces, touches_storage);
}

/// Whether the value differs from what was last shown, which it then becomes.
template <class Shown, class Value>
bool update_shown(Shown& shown, const Value& value) {
    if (shown == value) {
        return false;
    }
    shown = value;
    return true;
}

}  // namespace

struct Client::Impl final : ReplicaHost {
    Impl(ReplicaHost& outer_host, PageId page, std::shared_ptr<const Hooks> hooks)
        : host(outer_host), replica(*this, page, std::move(hooks)) {}

    void send(ByteView message) override { host.send(message); }

    void on_welcome() override {
        controls.keys() = replica.rules().game.keys;
        batches.notice_new_grid(replica.world());
        lights_and_signs.start(replica.rules().game, replica.world());
        changed.insert({Topic::game, Topic::areas, Topic::inventory});
        host.on_welcome();
    }

    void on_answer(Sequence sequence, const Answer& answer) override {
        editor.notice_answer(sequence, answer);
        host.on_answer(sequence, answer);
    }

    void on_changes(const Changes& changes) override {
        batches.notice(changes);
        lights_and_signs.notice(changes);
        if (explorer) {
            explorer->notice(changes);
        }
        has_stale_hidden = has_stale_hidden || !editor.sight().hidden.groups.empty();
        editor.notice(changes);
        animator.notice(changes);
        mark(Topic::animation, !animator.objects().empty());
        // What an area is to the player depends on teams too.
        mark(Topic::areas, !changes.areas.empty() || (!changes.players.empty() && !replica.world().teams().empty()));
        mark(Topic::inventory, touches_inventory(changes));
        mark(Topic::blueprints, !changes.blueprints.empty());
        mark(Topic::selection,
             std::ranges::any_of(changes.object_ids(), [&](ObjectId id) { return editor.selection().contains(id); }));
        host.on_changes(changes);
    }

    void on_message(const std::string& text) override {
        if (messages.size() == most_untaken_messages) {
            messages.erase(messages.begin());
        }
        messages.push_back(text);
        host.on_message(text);
    }

    void on_fallen(std::span<const Piece> pieces) override {
        animator.debris().add(pieces, replica.world(), replica.rules().game.physics.gravity);
        host.on_fallen(pieces);
    }

    void mark(Topic topic, bool has_changed) {
        if (has_changed) {
            changed.insert(topic);
        }
    }

    void leave_out_of_batches() {
        const bool has_new_marks = update_shown(marks_revision, editor.marks_revision());
        const bool has_new_hidden = std::exchange(has_stale_hidden, false) || has_new_marks;
        if (has_new_hidden) {
            all_hidden.clear();
            std::ranges::set_union(editor.sight().hidden.ids(replica.world()), hidden, std::back_inserter(all_hidden));
            lights_and_signs.leave_out(all_hidden);
        }
        if (update_shown(animated, animator.objects()) || has_new_hidden) {
            std::vector<ObjectId> ids;
            std::ranges::set_union(animated, all_hidden, std::back_inserter(ids));
            batches.leave_out(std::move(ids));
        }
    }

    void prepare_batches() {
        constexpr std::uint64_t ticks_between_looks_at_decay = std::uint64_t{5} * ticks_per_second;
        if (update_shown(shown_decay_round, replica.world().clock() / ticks_between_looks_at_decay)) {
            batches.notice_decay(replica.world());
        }
        leave_out_of_batches();
    }

    void hold_awaited_blueprint() {
        if (!awaited_blueprint) {
            return;
        }
        const auto& blueprints = replica.world().blueprints();
        const auto found = blueprints.find(*awaited_blueprint);
        if (found == blueprints.end()) {
            awaited_blueprint.reset();
        } else if (!found->second.build.empty()) {
            awaited_blueprint.reset();
            editor.hold(found->second.build);
        }
    }

    std::unique_ptr<Loopback> loopback;  ///< Null for a room elsewhere.
    ReplicaHost& host;
    Replica replica;
    Editor editor{replica};
    Controls controls{editor};
    Batches batches;
    Presenter presenter;
    Animator animator;
    std::optional<std::string> awaited_blueprint;
    std::map<PlayerId, Vec3> judged_characters;
    LightAndSignTracker lights_and_signs;
    std::optional<Explorer> explorer;

    // What is kept out of the batches.
    std::vector<ObjectId> hidden;
    std::uint64_t marks_revision = 0;
    std::vector<ObjectId> all_hidden;
    std::vector<ObjectId> animated;
    bool has_stale_hidden = false;

    // What the front end last took, so that it is given only what has changed.
    std::set<Topic> changed;
    std::vector<std::string> messages;
    GhostView ghost;
    Roster shown_roster;
    std::uint64_t shown_decay_round = 0;
    std::vector<ObjectId> shown_collapsing;
    std::vector<Triangle> shown_navmesh;
    std::optional<EditorSettings> shown_settings;
    std::optional<std::uint64_t> shown_selection_revision;
};

Client::Client(ReplicaHost& host, PageId page, std::shared_ptr<const Hooks> hooks)
    : impl_(std::make_unique<Impl>(host, page, std::move(hooks))) {}

Client::Client(Room& room, PlayerId player, PageId page, std::function<void(Sequence, const Answer&)> on_answer) {
    if (!room.world().players().contains(player)) {
        throw std::invalid_argument("No such player has joined");
    }
    auto loopback = std::make_unique<Loopback>(room, player, std::move(on_answer));
    impl_ = std::make_unique<Impl>(*loopback, page, room.rules().hooks);
    impl_->loopback = std::move(loopback);
    impl_->loopback->exchange(*this);
}

Client::~Client() = default;

Replica& Client::replica() {
    return impl_->replica;
}

const Replica& Client::replica() const {
    return impl_->replica;
}

Editor& Client::editor() {
    return impl_->editor;
}

const Editor& Client::editor() const {
    return impl_->editor;
}

Controls& Client::controls() {
    return impl_->controls;
}

const Controls& Client::controls() const {
    return impl_->controls;
}

const Animator& Client::animator() const {
    return impl_->animator;
}

Explorer& Client::explorer() {
    return impl_->explorer ? *impl_->explorer : impl_->explorer.emplace(editor());
}

void Client::close_explorer() {
    impl_->explorer.reset();
}

void Client::connect() {
    impl_->replica.connect();
}

void Client::receive(ByteView message) {
    impl_->replica.receive(message);
    impl_->hold_awaited_blueprint();
}

void Client::disconnect() {
    impl_->replica.disconnect();
    impl_->editor.interrupt();
    impl_->awaited_blueprint.reset();
}

void Client::attend(const Vec3& focus, bool wants_navmesh) {
    Attention attention = impl_->presenter.attention_of(editor(), focus);
    attention.wants_sketch = wants_navmesh;
    replica().attend(std::move(attention));
}

bool Client::advance(double seconds, const MoveInput& input) {
    if (impl_->loopback) {
        impl_->loopback->exchange(*this);
    }
    const World& world = replica().world();
    const bool is_walking = replica().walk(input, seconds);
    const bool has_moved = impl_->animator.advance(world, seconds, replica().player(), replica().drawn_feet());
    impl_->mark(Topic::animation, has_moved);
    impl_->leave_out_of_batches();
    // A ghost's reach and clearance go by where the characters are.
    if (update_shown(impl_->judged_characters, world.characters())) {
        editor().notice({});
    }
    return is_walking || has_moved;
}

std::optional<Refusal> Client::hold_blueprint(const std::string& name) {
    if (!replica().world().blueprints().contains(name)) {
        return no_such_blueprint(name);
    }
    impl_->awaited_blueprint = name;
    impl_->hold_awaited_blueprint();
    replica().fetch_blueprint(name);
    return std::nullopt;
}

void Client::hide(std::vector<ObjectId> ids) {
    impl_->hidden = std::move(ids);
    impl_->has_stale_hidden = true;
    impl_->leave_out_of_batches();
}

bool Client::take_change(Topic topic) {
    const bool is_marked = impl_->changed.erase(topic) > 0;
    switch (topic) {
    case Topic::selection:
        return update_shown(impl_->shown_selection_revision, editor().selection().revision()) || is_marked;
    case Topic::settings:
        return update_shown(impl_->shown_settings, editor().settings());
    case Topic::navmesh:
        return update_shown(impl_->shown_navmesh, replica().sketch());
    default:
        return is_marked;
    }
}

std::vector<Batch> Client::take_batches() {
    impl_->prepare_batches();
    return impl_->batches.take_changed(replica().world(), editor().selection());
}

std::vector<Batch> Client::take_batches_for(const Vec3& eye) {
    impl_->prepare_batches();
    return impl_->batches.take_changed_for(replica().world(), editor().selection(), eye);
}

std::optional<LightsAndSigns> Client::take_lights_and_signs(const Vec3& eye) {
    impl_->leave_out_of_batches();
    return impl_->lights_and_signs.take_changed(replica().world(), editor().selection(),
                                                is_finite(eye) ? eye : Vec3{0});
}

std::optional<GhostDrawing> Client::take_ghost() {
    return impl_->ghost.take(editor());
}

std::optional<Drawing> Client::take_collapsing() {
    constexpr std::size_t most_drawn = 5000;
    const std::vector<ObjectId>& ids = support_in_hand(editor()).collapsing;
    if (!update_shown(impl_->shown_collapsing, ids)) {
        return std::nullopt;
    }
    Build build;
    for (const ObjectId id : std::span(ids).first(std::min(ids.size(), most_drawn))) {
        if (std::optional<Object> object = replica().world().object(id)) {
            build.push_back(std::move(*object));
        }
    }
    return drawing_of(build, replica().world().grid());
}

std::optional<std::vector<RemoteBuilder>> Client::take_builders() {
    const Roster& roster = replica().roster();
    if (roster == impl_->shown_roster) {
        return std::nullopt;
    }
    const Roster shown = std::exchange(impl_->shown_roster, roster);
    std::vector<RemoteBuilder> builders;
    for (const auto& [id, builder] : roster.near) {
        const auto& carried = builder.presence.handful;
        const auto before = shown.near.find(id);
        builders.push_back({id, builder, std::nullopt});
        if (before == shown.near.end() || before->second.presence.handful != carried) {
            builders.back().drawing = carried ? drawing_of(*carried, replica().world()) : Drawing();
        }
    }
    return builders;
}

std::vector<std::string> Client::take_messages() {
    return std::exchange(impl_->messages, {});
}

void Client::redraw() {
    Changes every_part;
    for (const ObjectId id : replica().world().part_ids()) {
        every_part.parts.push_back({id, std::nullopt, std::nullopt});
    }
    impl_->batches = {};
    impl_->batches.notice(every_part);
    impl_->batches.notice_new_grid(replica().world());
    impl_->has_stale_hidden = true;
    impl_->lights_and_signs.start(replica().rules().game, replica().world());
    impl_->ghost = {};
    impl_->shown_roster = {};
    impl_->shown_collapsing.clear();
    impl_->shown_navmesh.clear();
    impl_->mark(Topic::animation, true);
}

std::optional<GhostState> Client::ghost_state() const {
    return impl_->ghost.state(editor());
}

}  // namespace trowel
